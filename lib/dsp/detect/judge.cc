#include "judge.h"

#include "lanes.h"

#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

namespace gr::modclass::dsp {
namespace {

// NOLINTNEXTLINE(modernize-avoid-c-arrays): its size is the file's.
alignas(64) constexpr unsigned char shipped_bytes[] = {
#include "judge_weights.inc"
};

//! The sums stay in registers, and the many inputs that are 0 cost nothing.
MODCLASS_VECTORISED reals affine(real_view in, const float* weights, size_t outputs)
{
    std::array<size_t, std::ranges::max(judge::layers)> indices;
    size_t count = 0;
    for (size_t k = 0; k < in.size(); ++k) {
        indices[count] = k;
        count += in[k] != 0 ? 1 : 0;
    }
    const std::span<const size_t> live(indices.data(), count);
    reals out(weights + in.size() * outputs, weights + (in.size() + 1) * outputs);
    constexpr size_t registers = 8;
    size_t first = 0;
    for (; first + registers * lane_count <= outputs; first += registers * lane_count) {
        std::array<float __attribute__((vector_size(sizeof(lanes)))), registers> sums{};
        for (const size_t k : live)
#pragma GCC unroll 8
            for (size_t n = 0; n < registers; ++n)
                sums[n] += in[k] * reinterpret_cast<const lanes*>(weights + k * outputs + first)[n];
#pragma GCC unroll 8
        for (size_t n = 0; n < registers; ++n)
            reinterpret_cast<lanes*>(&out[first])[n] += sums[n];
    }
    for (; first < outputs; ++first)
        for (const size_t k : live)
            out[first] += in[k] * weights[k * outputs + first];
    return out;
}

float probability(float logit) { return 1 / (1 + std::exp(-std::clamp(logit, -30.0F, 30.0F))); }

} // namespace

real_view judge::shipped_weights()
{
    return { reinterpret_cast<const float*>(shipped_bytes), sizeof(shipped_bytes) / sizeof(float) };
}

judge::judge(real_view weights) : d_weights(weights)
{
    int needed = 0;
    for (size_t layer = 1; layer < layers.size(); ++layer)
        needed += (layers[layer - 1] + 1) * layers[layer];
    if (length(weights) != needed)
        throw std::invalid_argument("a judge has " + std::to_string(needed) + " weights, not " +
                                    std::to_string(weights.size()));
}

opinion judge::operator()(const ladder& spectra, const box& place)
{
    reals seen = appearance(spectra, place);
    reals values = seen;
    const float* weights = d_weights.data();
    for (size_t layer = 1; layer < layers.size(); ++layer) {
        if (layer > 1)
            for (float& value : values)
                value = std::max(value, 0.0F);
        const size_t inputs = values.size();
        values = affine(values, weights, layers[layer]);
        weights += (inputs + 1) * values.size();
    }
    const opinion view = {
        .whole = probability(values[0]),
        .part = probability(values[1]),
        .backdrop = probability(values[2]),
        .hang = std::pow(10.0F, std::clamp(values[3], 0.0F, 4.0F)),
        .noise = place.on * std::pow(10.0F, std::clamp(values[4], -9.0F, 0.0F)),
    };
    if (d_keeps_hearings)
        d_hearings.push_back({ place, spectra.window_for(place), std::move(seen), view });
    return view;
}

std::vector<hearing> judge::take_hearings()
{
    d_keeps_hearings = true;
    return std::exchange(d_hearings, {});
}

} // namespace gr::modclass::dsp
