#include "waterfall.h"

namespace gr::modclass::dsp {
namespace {

constexpr int slab_frames = 16;

MODCLASS_VECTORISED void add_row(const float* row, float weight, std::span<float> total)
{
    for (size_t bin = 0; bin < total.size(); ++bin)
        total[bin] += weight * row[bin];
}

size_t offset(int row, int bins) { return static_cast<size_t>(row) * bins; }

} // namespace

void waterfall::assign(real_view cells, int bins)
{
    d_bins = bins;
    d_cells.resize(cells.size());
    std::copy(cells.begin(), cells.end(), d_cells.begin());
    d_slabs.resize(offset(frames().end / slab_frames, bins));
    for (int slab = 0; slab < frames().end / slab_frames; ++slab)
        add_up(slab, this->bins());
}

void waterfall::add_up(int slab, interval bins)
{
    const std::span total(&d_slabs[offset(slab, d_bins) + bins.begin], bins.size());
    std::fill(total.begin(), total.end(), 0.0F);
    for (int frame = slab * slab_frames; frame < (slab + 1) * slab_frames; ++frame)
        add_row(&d_cells[offset(frame, d_bins) + bins.begin], 1, total);
}

reals waterfall::spectrum(interval frames) const
{
    reals total(d_bins, 0.0F);
    const float weight = 1.0F / frames.size();
    for (int frame = frames.begin; frame < frames.end;) {
        const bool whole_slab = frame % slab_frames == 0 && frame + slab_frames <= frames.end;
        add_row(whole_slab ? &d_slabs[offset(frame / slab_frames, d_bins)] : &d_cells[offset(frame, d_bins)], weight, total);
        frame += whole_slab ? slab_frames : 1;
    }
    return total;
}

MODCLASS_VECTORISED reals waterfall::profile(interval frames, interval bins) const
{
    reals means(frames.size());
    for (int frame = frames.begin; frame < frames.end; ++frame) {
        float total = 0;
        for (const float cell : real_view(&d_cells[offset(frame, d_bins) + bins.begin], bins.size()))
            total += cell;
        means[frame - frames.begin] = total / bins.size();
    }
    return means;
}

void waterfall::erase(interval frames, interval bins, real_view floor)
{
    frames = frames & this->frames();
    bins = bins & this->bins();
    for (int frame = frames.begin; frame < frames.end; ++frame)
        std::copy_n(&floor[bins.begin], bins.size(), &d_cells[offset(frame, d_bins) + bins.begin]);
    const int slabs = this->frames().end / slab_frames;
    for (int slab = frames.begin / slab_frames; slab < slabs && slab * slab_frames < frames.end; ++slab)
        add_up(slab, bins);
}

} // namespace gr::modclass::dsp
