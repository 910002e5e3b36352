#include "describe.h"

#include "groups.h"

#include <array>
#include <stdexcept>
#include <string>

namespace gr::modclass::dsp {
namespace {

namespace bit {
constexpr unsigned spectrum = 1, envelope = 2, frequency = 4, powers = 8, symbols = 16;
} // namespace bit

struct stage {
    feature_group group;
    void (*measure)(const baseband&, sheet&, parameters&);
    unsigned needs; //!< Itself, and every earlier stage whose parameters it reads.
};

constexpr std::array<stage, 5> stages = { {
    { { "spectrum-1", 105 }, describe_spectrum, bit::spectrum },
    { { "envelope-1", 135 }, describe_envelope, bit::envelope },
    { { "frequency-1", 211 }, describe_frequency, bit::frequency | bit::envelope },
    { { "powers-1", 86 }, describe_powers, bit::powers | bit::frequency | bit::envelope | bit::spectrum },
    { { "symbols-1", 177 }, describe_symbols, bit::symbols | bit::envelope },
} };

//! Between them, these find every clock, carrier and width.
constexpr unsigned measuring = bit::spectrum | bit::envelope | bit::frequency | bit::powers;

constexpr int first_column(size_t index)
{
    int column = 0;
    for (size_t earlier = 0; earlier < index; ++earlier)
        column += stages[earlier].group.size;
    return column;
}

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

describer::describer(const std::vector<std::string>& groups, bool measures) : d_stages(measures ? measuring : 0)
{
    for (const std::string& name : groups) {
        const auto* named =
            std::find_if(stages.begin(), stages.end(), [&](const stage& each) { return each.group.name == name; });
        if (named == stages.end())
            throw std::invalid_argument("there is no feature group " + name);
        d_stages |= named->needs;
        for (int column = 0; column < named->group.size; ++column)
            d_columns.push_back(first_column(named - stages.begin()) + column);
    }
}

parameters describer::describe(sample_view frame, std::optional<band> known, std::span<float> features) const
{
    if (frame.size() < shortest_frame || frame.size() > longest_frame)
        throw std::invalid_argument("a frame must hold from " + std::to_string(shortest_frame) + " to " +
                                    std::to_string(longest_frame) + " samples, not " + std::to_string(frame.size()));
    const baseband signal = condition(frame, known);
    std::array<float, first_column(stages.size())> all{};
    parameters found;
    for (size_t index = 0; index < stages.size(); ++index) {
        if ((d_stages >> index & 1) == 0)
            continue;
        const feature_group& group = stages[index].group;
        sheet cells(std::span<float>(all).subspan(first_column(index), group.size));
        stages[index].measure(signal, cells, found);
        if (cells.unused() != 0)
            throw std::logic_error(std::string(group.name) + " left " + std::to_string(cells.unused()) + " unwritten");
    }
    std::transform(d_columns.begin(), d_columns.end(), features.begin(), [&](int column) { return all[column]; });
    to_input_units(signal, found);
    return found;
}

} // namespace gr::modclass::dsp
