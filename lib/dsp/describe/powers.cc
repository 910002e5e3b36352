#include "groups.h"

namespace gr::modclass::dsp {
namespace {

struct line_pair {
    line first;
    line second;

    float spacing() const { return std::abs(first.frequency - second.frequency); }
    float middle() const { return (first.frequency + second.frequency) / 2; }
};

//! The lines that MSK and OQPSK show in their square, one on either side of its middle.
line_pair add_offset_lines(const line_spectrum& lines, float width, sheet& features)
{
    const line_pair pair = { lines.fundamental(-1.15F * width, -0.22F * width),
                             lines.fundamental(0.22F * width, 1.15F * width) };
    features.add_log(std::min(pair.first.strength, pair.second.strength), 1);
    features.add_log(std::max(pair.first.strength, pair.second.strength), 1);
    features.add_log(pair.first.power + pair.second.power);
    features.add(pair.spacing() / width);
    features.add_log(std::abs(pair.middle()) / width, 0.01F);
    return pair;
}

//! Raising to a power strips the data from the phase. One line is then a carrier; a pair, a carrier and a clock.
//! Returns the frequency of the strongest.
float add_power(const line_spectrum& lines, float width, sheet& features, const parameters& found)
{
    const line first = lines.strongest(-1.3F * width, 1.3F * width);
    const line below = lines.clearest(first.frequency - 2 * width, first.frequency - 0.2F * width);
    const line above = lines.clearest(first.frequency + 0.2F * width, first.frequency + 2 * width);
    const line_pair pair = { first, below.strength > above.strength ? below : above };

    for (const line& each : { pair.first, pair.second }) {
        features.add_log(each.strength, 1);
        features.add_log(each.power);
        features.add(std::abs(each.frequency) / width);
    }
    features.add_log(std::min(below.strength, above.strength), 1);
    features.add(pair.spacing() / width);
    features.add(std::abs(pair.middle()) / width);
    for (const line& clock : { found.symbol_clock, found.shift_clock }) {
        features.add_log(std::abs(pair.spacing() / (clock.frequency + tiny) - 1));
        features.add_log(pair.spacing() / (clock.frequency + tiny), 0.1F);
    }
    for (const int smear : { 8, 32 })
        features.add_log(lines.smeared_strength(-0.7F * width, 0.7F * width, smear));
    for (int cell = 0; cell < 12; ++cell) {
        const float low = 0.11F * cell * width;
        const float high = low + 0.11F * width;
        features.add_log(std::max(lines.strength(low, high), lines.strength(-high, -low)), 2);
        features.add_log(lines.level(low, high) + lines.level(-high, -low));
    }
    return first.frequency;
}

} // namespace

void describe_powers(const baseband& signal, sheet& features, parameters& found)
{
    const samples squared = product(signal.iq, signal.iq);
    const line_spectrum twice(squared, signal.size());
    // Half of the amplitude weighting: peaks carry QAM's line, but peaks of noise would drown PSK's.
    const line_spectrum four_times(product(squared, unit_phasors(squared)), signal.size());

    found.squared_carrier = add_power(twice, signal.width, features, found) / 2;
    found.fourth_carrier = add_power(four_times, signal.width, features, found) / 4;
    const line_pair offset = add_offset_lines(twice, signal.width, features);
    found.offset_carrier = offset.middle() / 2;
    found.offset_clock = { offset.spacing(), std::min(offset.first.strength, offset.second.strength) };
    features.add_log(std::abs(found.squared_carrier - found.carrier) / signal.width);
    features.add_log(std::abs(found.squared_carrier - found.fourth_carrier) / signal.width);
    features.add_log(std::abs(found.offset_carrier - found.fourth_carrier) / signal.width);
}

} // namespace gr::modclass::dsp
