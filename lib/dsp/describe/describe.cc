#include "describe.h"

#include "groups.h"

#include <array>
#include <stdexcept>
#include <string>

namespace gr::modclass::dsp {
namespace {

struct stage {
    feature_group group;
    void (*measure)(const baseband&, sheet&, parameters&);
};

constexpr std::array<stage, 5> stages = { {
    { { "spectrum-1", 105 }, describe_spectrum },
    { { "envelope-1", 135 }, describe_envelope },
    { { "frequency-1", 211 }, describe_frequency },
    { { "powers-1", 86 }, describe_powers },
    { { "symbols-1", 177 }, describe_symbols },
} };

void to_input_units(const baseband& signal, parameters& found)
{
    for (float* rate : { &found.symbol_clock.frequency, &found.shift_clock.frequency, &found.offset_clock.frequency,
                         &found.deviation })
        *rate *= signal.rate;
    for (float* width : { &found.pulse_width, &found.gap_width })
        *width /= signal.rate;
    for (float* carrier : { &found.carrier, &found.mean_frequency, &found.middle_tone, &found.squared_carrier,
                            &found.offset_carrier, &found.fourth_carrier })
        *carrier = signal.tuning + *carrier * signal.rate;
    found.occupied = signal.measured;
}

} // namespace

std::vector<feature_group> feature_groups()
{
    std::vector<feature_group> groups;
    groups.reserve(stages.size());
    for (const stage& each : stages)
        groups.push_back(each.group);
    return groups;
}

int feature_count()
{
    int count = 0;
    for (const stage& each : stages)
        count += each.group.size;
    return count;
}

parameters describe(sample_view frame, std::optional<band> known, std::span<float> features)
{
    if (frame.size() < shortest_frame || frame.size() > longest_frame)
        throw std::invalid_argument("a frame must hold from " + std::to_string(shortest_frame) + " to " +
                                    std::to_string(longest_frame) + " samples, not " + std::to_string(frame.size()));
    const baseband signal = condition(frame, known);
    std::fill(features.begin(), features.end(), 0.0F);
    parameters found;
    for (const auto& [group, measure] : stages) {
        sheet cells(features.first(group.size));
        measure(signal, cells, found);
        if (cells.unused() != 0)
            throw std::logic_error(std::string(group.name) + " left " + std::to_string(cells.unused()) + " unwritten");
        features = features.subspan(group.size);
    }
    to_input_units(signal, found);
    return found;
}

} // namespace gr::modclass::dsp
