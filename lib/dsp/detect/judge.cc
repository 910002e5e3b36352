#include "judge.h"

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

float probability(float logit) { return 1 / (1 + std::exp(-std::clamp(logit, -30.0F, 30.0F))); }

} // namespace

judge::judge()
{
    static const judge shipped(
        { reinterpret_cast<const float*>(shipped_bytes), sizeof(shipped_bytes) / sizeof(float) });
    d_layers = shipped.d_layers;
}

judge::judge(real_view weights)
{
    int needed = 0;
    for (size_t layer = 1; layer < layers.size(); ++layer)
        needed += (layers[layer - 1] + 1) * layers[layer];
    if (length(weights) != needed)
        throw std::invalid_argument("a judge has " + std::to_string(needed) + " weights, not " +
                                    std::to_string(weights.size()));
    std::vector<dense> made;
    for (size_t layer = 1; layer < layers.size(); ++layer) {
        const int count = (layers[layer - 1] + 1) * layers[layer];
        made.emplace_back(weights.first(count), layers[layer]);
        weights = weights.subspan(count);
    }
    d_layers = std::make_shared<const std::vector<dense>>(std::move(made));
}

opinion judge::operator()(const ladder& spectra, const box& place)
{
    reals seen = appearance(spectra, place);
    reals values = d_layers->front()(seen);
    for (const dense& layer : std::span(*d_layers).subspan(1)) {
        for (float& value : values)
            value = std::max(value, 0.0F);
        values = layer(values);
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
