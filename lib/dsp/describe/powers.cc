#include "groups.h"

namespace gr::modclass::dsp {
namespace {

struct line_pair {
    line first;
    line second;

    float spacing() const { return std::abs(first.frequency - second.frequency); }
    float middle() const { return (first.frequency + second.frequency) / 2; }
};

//! Raising to a power strips the data from the phase. One line is then a carrier; a pair, a carrier and a clock.
line_pair add_power(sample_view raised, const baseband& signal, sheet& features, const parameters& found)
{
    const float width = signal.width;
    const line_spectrum lines(raised, signal.size());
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
    return pair;
}

} // namespace

void describe_powers(const baseband& signal, sheet& features, parameters& found)
{
    const samples squared = product(signal.iq, signal.iq);
    const line_pair twice = add_power(squared, signal, features, found);
    // Half of the amplitude weighting: peaks carry QAM's line, but peaks of noise would drown PSK's.
    const line_pair four_times = add_power(product(squared, unit_phasors(squared)), signal, features, found);

    found.squared_carrier = twice.first.frequency / 2;
    found.offset_carrier = twice.middle() / 2;
    found.offset_clock = { twice.spacing(), twice.second.strength, twice.second.power };
    found.fourth_carrier = four_times.first.frequency / 4;
    features.add_log(std::abs(found.squared_carrier - found.carrier) / signal.width);
    features.add_log(std::abs(found.squared_carrier - found.fourth_carrier) / signal.width);
    features.add_log(std::abs(found.offset_carrier - found.fourth_carrier) / signal.width);
}

} // namespace gr::modclass::dsp
