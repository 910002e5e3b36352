#include "describe.h"

#include "groups.h"

#include <array>
#include <stdexcept>
#include <string>

namespace gr::modclass::dsp {
namespace {

namespace bit {
constexpr unsigned spectrum = 1, envelope = 2, frequency = 4, powers = 8, symbols = 16, constellation = 32,
                   sidebands = 64, texture = 128;
} // namespace bit

struct stage {
    feature_group group;
    void (*measure)(const baseband&, sheet&, parameters&);
    unsigned needs; //!< Itself, and every earlier stage whose parameters it reads.
};

constexpr std::array<stage, 8> stages = { {
    { { "spectrum-1", 105 }, describe_spectrum, bit::spectrum },
    { { "envelope-1", 135 }, describe_envelope, bit::envelope },
    { { "frequency-1", 211 }, describe_frequency, bit::frequency | bit::envelope },
    { { "powers-1", 86 }, describe_powers, bit::powers | bit::frequency | bit::envelope | bit::spectrum },
    { { "symbols-1", 177 }, describe_symbols, bit::symbols | bit::envelope },
    { { "constellation-1", 222 }, describe_constellation, bit::constellation | bit::envelope },
    { { "sidebands-1", 30 }, describe_sidebands, bit::sidebands },
    { { "texture-1", 64 }, describe_texture, bit::texture },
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

//! A stage's features as a card names them.
struct layout {
    std::string_view name;
    size_t stage;
    std::vector<interval> folded; //!< Runs of features that a mirrored spectrum would reverse.

    int size() const
    {
        int count = stages[stage].group.size;
        for (const interval& run : folded)
            count -= run.size() / 2 - 1;
        return count;
    }

    //! A folded run becomes its even half and the size of its odd half, which no mirror changes.
    float* write(real_view measured, float* out) const
    {
        int next = 0;
        for (const interval& run : folded) {
            out = std::ranges::copy(interval{ next, run.begin }.of(measured), out).out;
            float odd = 0;
            for (int low = run.begin, high = run.end - 1; low < high; ++low, --high) {
                *out++ = (measured[low] + measured[high]) / 2;
                odd += std::abs(measured[low] - measured[high]);
            }
            *out++ = odd / run.size();
            next = run.end;
        }
        return std::ranges::copy(measured.subspan(next), out).out;
    }
};

const std::vector<layout>& layouts()
{
    static const std::vector<layout> all = [] {
        std::vector<layout> made;
        for (size_t index = 0; index < stages.size(); ++index)
            made.push_back({ stages[index].group.name, index, {} });
        made.push_back({ "spectrum-2", 0, { { 7, 55 } } });
        made.push_back(
            { "frequency-2", 2, { { 0, 24 }, { 24, 48 }, { 48, 72 }, { 72, 84 }, { 84, 96 }, { 175, 203 } } });
        return made;
    }();
    return all;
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
    for (const layout& each : layouts())
        groups.push_back({ each.name, each.size() });
    return groups;
}

describer::describer(const std::vector<std::string>& groups, bool measures) : d_stages(measures ? measuring : 0)
{
    for (const std::string& name : groups) {
        const auto named = std::ranges::find(layouts(), name, &layout::name);
        if (named == layouts().end())
            throw std::invalid_argument("there is no feature group " + name);
        d_stages |= stages[named->stage].needs;
        d_layouts.push_back(named - layouts().begin());
        d_feature_count += named->size();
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
    float* out = features.data();
    for (const size_t index : d_layouts) {
        const layout& named = layouts()[index];
        out = named.write(real_view(all).subspan(first_column(named.stage), stages[named.stage].group.size), out);
    }
    to_input_units(signal, found);
    return found;
}

} // namespace gr::modclass::dsp
