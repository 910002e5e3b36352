#include "proposer.h"

#include "humps.h"
#include "onsets.h"

namespace gr::modclass::dsp {
namespace {

constexpr int widest_seed = 48; // In bins. A coarser rung shows a wider one.
constexpr int test_bins = 3;
constexpr int widest_notch = 12;
constexpr float few_looks = 20;
constexpr float least_rise = 1.5F;
constexpr float least_swept_frames = 4;
constexpr int most_swept_frames = 256;
constexpr int beats_between_sweeps = 10;

//! With few looks, chance alone leaves deep valleys among a million bins; but it does not raise a hump over its flanks.
bool stands_out(real_view spectrum, interval bins, float looks)
{
    const interval around = bins.widened(std::max(bins.size(), 12)) & interval{ 0, length(spectrum) };
    const float flank = std::min(mean(interval{ around.begin, bins.begin }.of(spectrum)),
                                 mean(interval{ bins.end, around.end }.of(spectrum)));
    return mean(bins.of(spectrum)) > flank * significant_ratio(1.5F * looks * independent_bins(bins.size()));
}

class search
{
public:
    search(const rung& scale, bool is_coarsest, std::vector<seed>& seeds)
        : d_scale(scale), d_widest(is_coarsest ? scale.bins() : widest_seed), d_is_coarsest(is_coarsest), d_seeds(seeds)
    {
    }

    //! The tests for rows of a level. Only the first rung needs wide ones: for any other, the rung before makes them.
    void prepare(int level)
    {
        d_gap = d_scale.row_length(level);
        d_tests.clear();
        for (int width = test_bins; width <= (d_is_coarsest ? d_scale.bins() : test_bins); width = 4 * width + 1) {
            const float looks = d_scale.looks_in_row(level) * independent_bins(width);
            d_tests.push_back({ width, looks, rise_threshold(looks) });
        }
    }

    //! `before` is the spectrum of as long a time, a little earlier.
    void onsets(period time, real_view now, real_view before)
    {
        for (const test& each : d_tests) {
            const std::vector<interval> runs = risen(now, before, each.width, each.threshold);
            for (size_t next = 0; next < runs.size();) {
                interval run = runs[next++];
                for (; next < runs.size() && runs[next].begin - run.end < widest_notch; ++next)
                    run.end = runs[next].end;
                for (const interval bins : shapes_at(run, now, each)) {
                    const box place = { time, d_scale.band_of(bins), mean(bins.of(now)), mean(bins.of(before)), d_gap };
                    if ((bins & run).size() > 0 && place.on > least_rise * place.off)
                        d_seeds.push_back({ place, true });
                }
            }
        }
    }

    void sweep(period time, int64_t gap)
    {
        const reals spectrum = d_scale.spectrum(time, { 0, d_scale.bins() });
        const int width = d_scale.looks(time) < 100 ? test_bins : 1;
        const float looks = d_scale.looks(time) * independent_bins(width);
        for (const interval bins : humps(smooth(spectrum, width), looks, d_widest))
            if (looks > few_looks || stands_out(spectrum, bins, d_scale.looks(time)))
                d_seeds.push_back({ { time, d_scale.band_of(bins), mean(bins.of(spectrum)), 0, gap }, false });
        if (d_is_coarsest)
            d_seeds.push_back({ { time, whole_band, mean(spectrum), 0, gap }, false });
    }

private:
    struct test {
        int width;
        float looks;
        float threshold;
    };

    //! The humps in and around a run of bins that have risen, and the run itself.
    std::vector<interval> shapes_at(interval run, real_view now, const test& passed) const
    {
        const interval all = { 0, d_scale.bins() };
        // The outermost bins have no test of their own.
        run = { run.begin == passed.width / 2 ? 0 : run.begin,
                run.end + passed.width / 2 == all.end ? all.end : run.end };
        const interval around = run.widened(std::min(run.size(), 16) + 8) & all;
        std::vector<interval> found = humps(smooth(around.of(now), passed.width), passed.looks, d_widest);
        for (interval& bins : found)
            bins = { bins.begin + around.begin, bins.end + around.begin };
        // A signal that is too wide for this rung rises in patches, which do not stand out.
        const float beside =
            (sum(around.of(now)) - sum(run.of(now))) / static_cast<float>(around.size() - run.size() + 1);
        if (run.size() <= d_widest && (d_is_coarsest || mean(run.of(now)) > 2 * beside))
            found.push_back(run);
        return found;
    }

    std::vector<test> d_tests;
    int64_t d_gap = 0;
    const rung& d_scale;
    int d_widest;
    bool d_is_coarsest;
    std::vector<seed>& d_seeds;
};

} // namespace

proposer::proposer(const ladder& spectra, const scales& sizes) : d_beat(sizes.beat)
{
    for (const rung& scale : spectra.rungs())
        d_rungs.push_back({ .searched = std::vector<int64_t>(scale.levels()), .next_sweep = sizes.beat });
}

std::vector<seed> proposer::seeds(const ladder& spectra, bool last)
{
    std::vector<seed> found;
    const int64_t now = spectra.now();
    for (size_t index = 0; index < d_rungs.size(); ++index) {
        const rung& scale = spectra.rungs()[index];
        const interval all = { 0, scale.bins() };
        progress& done = d_rungs[index];
        search look(scale, index == 0, found);
        for (int level = 1; level < scale.levels(); ++level) {
            const int64_t size = scale.row_length(level);
            if (!last && done.searched[level] == scale.rows(level).end)
                continue;
            look.prepare(level);
            // The row in between may hold the start of the signal. The first two have only later ones to differ from.
            const int64_t count = scale.rows(level).end;
            for (int64_t& row = done.searched[level]; row < count && count > 3; ++row)
                look.onsets(scale.time_of({ row, row + 1 }, level), scale.row(level, row, all),
                            scale.row(level, row < 2 ? row + 2 : row - 2, all));
            const period tail = { scale.kept().end - size, scale.kept().end };
            if (last && count >= 2)
                look.onsets(tail, scale.spectrum(tail, all), scale.row(level, std::max<int64_t>(count - 3, 0), all));
        }
        const int64_t reach = std::max(4 * d_beat, int64_t{ most_swept_frames } * scale.bins());
        const period time = { std::max(now - reach, scale.kept().begin), now };
        if ((last || now >= done.next_sweep) && scale.looks(time) >= least_swept_frames) {
            look.sweep(time, time.size() / 8);
            done.next_sweep = now + std::min(std::max(now, d_beat), std::max(beats_between_sweeps * d_beat, reach / 4));
        }
    }
    return found;
}

} // namespace gr::modclass::dsp
