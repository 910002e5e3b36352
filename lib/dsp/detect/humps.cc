#include "humps.h"

#include <cmath>
#include <utility>

namespace gr::modclass::dsp {
namespace {

constexpr float deviations = 7.5F;
constexpr float least_ratio = 1.35F;
constexpr float first_cut = 2.5F;
constexpr float next_cut = 5;

//! Valleys and peaks in turn, with a valley at each end. Those at the ends may be shallow.
std::vector<int> turning_points(real_view spectrum, float ratio)
{
    std::vector<int> points;
    int extreme = 0;
    bool rising = false;
    // Starting on a peak is falling from it, with the first bin as the valley before.
    int highest = 0;
    for (int bin = 1; bin < length(spectrum); ++bin) {
        const float level = spectrum[bin];
        highest = level > spectrum[highest] ? bin : highest;
        if (points.empty() && spectrum[highest] > ratio * level) {
            points = { 0, highest };
            extreme = bin;
        } else if (rising ? level > spectrum[extreme] : level < spectrum[extreme]) {
            extreme = bin;
        } else if (rising ? spectrum[extreme] > ratio * level : level > ratio * spectrum[extreme]) {
            points.push_back(std::exchange(extreme, bin));
            rising = !rising;
        }
    }
    if (!points.empty())
        points.push_back(extreme);
    if (rising)
        points.push_back(length(spectrum) - 1);
    return points;
}

class finder
{
public:
    finder(real_view spectrum, float ratio, int widest)
        : d_spectrum(spectrum), d_ratio(ratio), d_widest(widest), d_points(turning_points(spectrum, ratio))
    {
    }

    //! Joins neighbours across the highest valleys first, as a falling tide would.
    std::vector<interval> all()
    {
        std::vector<group> stack;
        for (int left = 0; left + 2 < length(d_points); left += 2) {
            group last = { left, left + 2, level(left + 1) };
            cut(last);
            const bool is_end = last.right + 2 >= length(d_points);
            while (!stack.empty() && (is_end || closeness(last.left) >= closeness(last.right))) {
                last = { stack.back().left, last.right, std::max(stack.back().top, last.top) };
                stack.pop_back();
                cut(last);
            }
            stack.push_back(last);
        }
        return d_found;
    }

private:
    //! The peaks between two valleys, which are indices into the turning points.
    struct group {
        int left;
        int right;
        float top;
    };

    float level(int point) const { return d_spectrum[d_points[point]]; }

    //! Among valleys that reach the noise, the narrower joins first.
    float closeness(int valley) const
    {
        return level(valley) / std::sqrt(static_cast<float>(d_points[valley + 1] - d_points[valley - 1]));
    }

    void cut(const group& peaks)
    {
        interval run = { d_points[peaks.left + 1], d_points[peaks.right - 1] + 1 };
        if (run.size() > d_widest)
            return;
        const interval basin = { d_points[peaks.left], d_points[peaks.right] + 1 };
        const float margin = std::sqrt(d_ratio);
        const float left = margin * level(peaks.left);
        const float right = margin * level(peaks.right);
        int last_size = 0;
        for (float depth = peaks.top / first_cut;; depth /= next_cut) {
            while (run.begin > basin.begin && d_spectrum[run.begin - 1] > std::max(depth, left))
                --run.begin;
            while (run.end < basin.end && d_spectrum[run.end] > std::max(depth, right))
                ++run.end;
            if (run.size() > d_widest)
                return;
            if (3 * run.size() > 4 * last_size + 2) {
                d_found.push_back(run);
                last_size = run.size();
            }
            if (depth <= std::max(std::min(left, right), 1e-7F * peaks.top))
                return;
        }
    }

    real_view d_spectrum;
    float d_ratio;
    int d_widest;
    std::vector<int> d_points;
    std::vector<interval> d_found;
};

} // namespace

float significant_ratio(float looks) { return std::max(std::exp(deviations / std::sqrt(looks)), least_ratio); }

std::vector<interval> humps(real_view spectrum, float looks, int widest)
{
    return finder(spectrum, significant_ratio(looks), widest).all();
}

} // namespace gr::modclass::dsp
