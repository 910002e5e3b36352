#include "normalise.h"

#include <algorithm>
#include <stdexcept>

namespace gr::modclass::dsp {
namespace {

MODCLASS_VECTORISED void rescale(real_view in, float* out, float offset, float level)
{
    const float gain = level > tiny ? 1 / level : 0;
    for (size_t n = 0; n < in.size(); ++n)
        out[n] = (in[n] - offset) * gain;
}

} // namespace

scaling scaling_named(const std::string& name)
{
    if (name == "rms")
        return scaling::rms;
    if (name == "peak")
        return scaling::peak;
    if (name == "minmax")
        return scaling::minmax;
    throw std::invalid_argument("mode must be rms, peak or minmax, not '" + name + "'");
}

void normalise(sample_view in, sample* out, scaling mode)
{
    copy_finite(in, out);
    const sample_view clean(out, in.size());
    const std::span rails(reinterpret_cast<float*>(out), 2 * in.size());
    if (mode == scaling::minmax)
        normalise(rails, rails.data(), mode);
    else
        rescale(rails, rails.data(), 0, std::sqrt(mode == scaling::rms ? mean_power(clean) : maximum(power(clean))));
}

void normalise_finite(sample_view in, sample* out)
{
    const real_view rails(reinterpret_cast<const float*>(in.data()), 2 * in.size());
    rescale(rails, reinterpret_cast<float*>(out), 0, std::sqrt(mean_power(in)));
}

void normalise(real_view in, float* out, scaling mode)
{
    if (in.empty())
        return;
    if (mode == scaling::rms) {
        float energy = 0;
        volk_32f_x2_dot_prod_32f(&energy, in.data(), in.data(), in.size());
        rescale(in, out, 0, std::sqrt(energy / length(in)));
        return;
    }
    const auto [low, high] = extremes(in);
    if (mode == scaling::peak)
        rescale(in, out, 0, std::max(-low, high));
    else
        rescale(in, out, low, high - low);
}

} // namespace gr::modclass::dsp
