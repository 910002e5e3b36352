#include "waterfall.h"

namespace gr::modclass::dsp {
namespace {

MODCLASS_VECTORISED void add_row(const float* row, float weight, std::span<float> total)
{
    for (size_t bin = 0; bin < total.size(); ++bin)
        total[bin] += weight * row[bin];
}

//! `fill` where that is not negative, and `from` elsewhere.
MODCLASS_VECTORISED void copy_row(const float* from, real_view fill, float* to)
{
    for (size_t bin = 0; bin < fill.size(); ++bin)
        to[bin] = fill[bin] < 0 ? from[bin] : fill[bin];
}

} // namespace

// Rows that lay a power of two apart would all fall in the same few places of the cache.
void waterfall::table::resize(int rows, int columns)
{
    stride = columns + group;
    values.resize((rows + 1) * stride);
}

void waterfall::reset(int bins, int most_frames)
{
    d_bins = bins;
    d_frames = 0;
    d_profiles.clear();
    d_cells.resize(most_frames, bins);
    d_slabs.resize(most_frames / group, bins);
}

void waterfall::extend(stft& transform, sample_view iq, sample dc)
{
    d_profiles.clear();
    for (; d_frames < static_cast<int>(transform.frames_in(iq.size())); ++d_frames) {
        transform.power(&iq[static_cast<size_t>(d_frames) * transform.hop()], d_cells.row(d_frames), dc);
        if (d_frames % group == group - 1)
            add_up_slab(d_frames / group, bins());
    }
}

void waterfall::drop(int frames)
{
    std::copy(d_cells.row(frames), d_cells.row(d_frames), d_cells.row(0));
    std::copy(d_slabs.row(frames / group), d_slabs.row(d_frames / group), d_slabs.row(0));
    d_frames -= frames;
    d_profiles.clear();
}

void waterfall::assign(const waterfall& other, const std::vector<interval>& erased, real_view floor)
{
    reset(other.d_bins, other.d_frames);
    d_frames = other.d_frames;
    d_lanes.resize(d_frames, d_bins / group);
    reals fill(d_bins, -1.0F);
    for (const interval& band : erased)
        std::copy_n(&floor[band.begin], band.size(), &fill[band.begin]);
    for (int frame = 0; frame < d_frames; ++frame) {
        copy_row(other.d_cells.row(frame), fill, d_cells.row(frame));
        add_up_lanes(frame, bins());
    }
    for (int slab = 0; slab < d_frames / group; ++slab)
        copy_row(other.d_slabs.row(slab), fill, d_slabs.row(slab));
}

MODCLASS_VECTORISED void waterfall::add_up_slab(int slab, interval bins)
{
    const float* first = d_cells.row(slab * group);
    const size_t stride = d_cells.stride;
    float* __restrict means = d_slabs.row(slab);
    for (int bin = bins.begin; bin < bins.end; ++bin) {
        float total = 0;
#pragma GCC unroll 16
        for (size_t frame = 0; frame < group; ++frame)
            total += first[frame * stride + bin];
        means[bin] = total / group;
    }
}

MODCLASS_VECTORISED void waterfall::add_up_lanes(int frame, interval bins)
{
    const float* row = d_cells.row(frame);
    float* means = d_lanes.row(frame);
    for (size_t lane = bins.begin / group; lane * group < static_cast<size_t>(bins.end); ++lane) {
        float total = 0;
#pragma GCC unroll 1
        for (size_t bin = 0; bin < group / 2; ++bin)
            total += row[lane * group + bin] + row[lane * group + group / 2 + bin];
        means[lane] = total / group;
    }
}

void waterfall::add_up(interval frames, interval bins, std::span<float> means) const
{
    for (int frame = frames.begin; frame < frames.end;) {
        const int count = frame % group == 0 && frame + group <= frames.end ? group : 1;
        const float* row = count == group ? d_slabs.row(frame / group) : d_cells.row(frame);
        add_row(row + bins.begin, static_cast<float>(count) / frames.size(), means);
        frame += count;
    }
}

reals waterfall::spectrum(interval frames) const
{
    reals means(d_bins, 0.0F);
    add_up(frames, bins(), means);
    return means;
}

float waterfall::level(interval frames, interval bins) const
{
    reals means(bins.size(), 0.0F);
    add_up(frames, bins, means);
    return mean(means);
}

reals waterfall::coarse_spectrum(interval frames) const
{
    reals means(d_bins / group, 0.0F);
    for (int frame = frames.begin; frame < frames.end; ++frame)
        add_row(d_lanes.row(frame), 1.0F / frames.size(), means);
    return means;
}

real_view waterfall::profile(interval frames, interval bins) const
{
    reals& known = d_profiles[{ frames.begin, frames.end, bins.begin, bins.end }];
    if (known.empty())
        known = add_up_frames(frames, bins);
    return known;
}

// Whole vectors are read, and what lies past the band is masked: a loop that stops exactly is far slower on so few.
MODCLASS_VECTORISED reals waterfall::add_up_frames(interval frames, interval bins) const
{
    constexpr int lanes = 8;
    const int whole = bins.size() / lanes * lanes;
    const int rest = bins.size() - whole;
    reals partial(static_cast<size_t>(lanes) * frames.size());
    for (int frame = frames.begin; frame < frames.end; ++frame) {
        const float* row = d_cells.row(frame) + bins.begin;
        std::array<float, lanes> sums;
#pragma GCC unroll 1
        for (int k = 0; k < lanes; ++k)
            sums[k] = std::bit_cast<float>(std::bit_cast<int32_t>(row[whole + k]) & (k < rest ? -1 : 0));
        for (int first = 0; first < whole; first += lanes) {
#pragma GCC unroll 1
            for (int k = 0; k < lanes; ++k)
                sums[k] += row[first + k];
        }
        std::copy(sums.begin(), sums.end(), &partial[static_cast<size_t>(lanes) * (frame - frames.begin)]);
    }
    reals means = pool(partial, lanes);
    for (float& value : means)
        value *= static_cast<float>(lanes) / bins.size();
    return means;
}

void waterfall::erase(interval frames, interval bins, real_view floor)
{
    frames = frames & this->frames();
    bins = bins & this->bins();
    std::erase_if(d_profiles, [=](const auto& known) {
        return (interval{ known.first[2], known.first[3] } & bins).size() > 0;
    });
    for (int frame = frames.begin; frame < frames.end; ++frame) {
        std::copy_n(&floor[bins.begin], bins.size(), d_cells.row(frame) + bins.begin);
        add_up_lanes(frame, bins);
    }
    for (int slab = frames.begin / group; slab < d_frames / group && slab * group < frames.end; ++slab)
        add_up_slab(slab, bins);
}

} // namespace gr::modclass::dsp
