#include "eye.h"

#include <algorithm>
#include <array>

namespace gr::modclass::dsp {
namespace {

constexpr int reach = 2; // Of a pulse, in symbols each way.
constexpr int rounds = 4;
constexpr float settled = 0.995F; // The share of decisions that a round leaves alone.
constexpr int aligned_symbols = 512;
constexpr float most_stretch = 0.22F;
constexpr int idle_symbols = 32;
constexpr float idle_level = 0.35F;   // Of the mean change from one symbol to the next.
constexpr float outlier = 0.38F;      // Of the spacing. A bare carrier between two tones lies at 0.5.
constexpr float common_share = 0.12F; // Of all runs. Fewer may be errors.

//! What a symbol's value is made of. `skew` is what an error in the timing adds.
enum term { own, adjacent, next_but_one, skew, middle, drift, terms };
using pulse = std::array<float, terms>;
using design = std::array<reals, terms>;

MODCLASS_VECTORISED void add_neighbours(design& columns)
{
    const reals& sent = columns[own];
    for (int k = reach; k < length(sent) - reach; ++k) {
        columns[adjacent][k] = sent[k - 1] + sent[k + 1];
        columns[next_but_one][k] = sent[k - 2] + sent[k + 2];
        columns[skew][k] = sent[k + 1] - sent[k - 1];
    }
}

//! Weighted least squares, by Gauss-Seidel. A pattern such as 1010 cannot tell the terms apart, so a ridge keeps those
//! of the neighbours small.
MODCLASS_VECTORISED pulse fit_pulse(const design& columns, real_view values, real_view weights, pulse fitted)
{
    constexpr pulse ridge = { 0, 0.01F, 0.1F, 0.01F, 0, 0.01F };
    std::array<pulse, terms> gram{};
    pulse moments{};
    reals weighted(values.size());
    for (int row = 0; row < terms; ++row) {
        for (size_t k = 0; k < values.size(); ++k)
            weighted[k] = columns[row][k] * weights[k];
        moments[row] = dot_product(weighted, values);
        for (int column = 0; column <= row; ++column)
            gram[row][column] = gram[column][row] = dot_product(weighted, columns[column]);
        gram[row][row] = gram[row][row] * (1 + ridge[row]) + 1e-3F;
    }
    for (int sweep = 0; sweep < 40; ++sweep) {
        for (int row = 0; row < terms; ++row) {
            float rest = moments[row];
            for (int column = 0; column < terms; ++column)
                rest -= gram[row][column] * fitted[column];
            fitted[row] += rest / gram[row][row];
        }
    }
    return fitted;
}

//! Each value less all but its own symbol, in units of the spacing.
MODCLASS_VECTORISED reals isolate(const design& columns, real_view values, const pulse& fitted)
{
    reals result(values.begin(), values.end());
    for (int term = adjacent; term < terms; ++term)
        for (size_t k = 0; k < result.size(); ++k)
            result[k] -= fitted[term] * columns[term][k];
    const float gain = 1 / std::max(fitted[own], 1e-9F);
    for (float& value : result)
        value *= gain;
    return result;
}

MODCLASS_VECTORISED reals slice(real_view values, int levels)
{
    const float outer = (levels - 1) / 2.0F;
    reals result(values.size());
    for (size_t k = 0; k < values.size(); ++k)
        result[k] = std::nearbyint(std::clamp(values[k], -outer, outer) + outer) - outer;
    return result;
}

MODCLASS_VECTORISED float agreement(real_view a, real_view b)
{
    float same = 0;
    for (size_t k = 0; k < a.size(); ++k)
        same += a[k] == b[k] ? 1.0F : 0;
    return same / length(a);
}

//! Stretches and shifts values a little, so that they fall best on levels that lie 1 apart.
MODCLASS_VECTORISED void align(reals& values, real_view heard, int levels)
{
    const real_view some = heard.first(std::min(length(heard), aligned_symbols));
    float best = 0;
    float stretch = 1;
    float shift = 0;
    for (int step = -levels; step <= levels; ++step) {
        const float tried = 1 + most_stretch * step / levels;
        float along = 0;
        float across = 0;
        for (const float value : some) {
            const float x = value * tried + 0.5F - std::nearbyint(value * tried + 0.5F);
            const float y = 0.25F - std::abs(x);
            along += y * (1 - 2 * std::abs(y)); // Parabolas stand in for cos and sin.
            across += x * (1 - 2 * std::abs(x));
        }
        if (const float fit = std::hypot(along, across); fit > best) {
            best = fit;
            stretch = tried;
            shift = std::atan2(across, along) / two_pi;
        }
    }
    for (float& value : values)
        value = value * stretch - shift;
}

//! Undoes the overlap of pulses without deciding any, and sets the outer levels by the spread of what is left.
MODCLASS_VECTORISED reals first_guess(real_view values, real_view present, int levels, float overlap)
{
    reals sharp(values.begin(), values.end());
    for (int pass = 0; pass < 6 && overlap > 0; ++pass) {
        const reals before = sharp;
        for (int k = 1; k < length(values) - 1; ++k)
            sharp[k] = (1 + 2 * overlap) * values[k] - overlap * (before[k - 1] + before[k + 1]);
    }
    reals heard;
    heard.reserve(sharp.size());
    for (size_t k = 0; k < sharp.size(); ++k)
        if (present[k] > 0)
            heard.push_back(sharp[k]);
    const float tail = levels == 4 ? 0.11F : 0.07F;
    const float low = quantile(heard, tail);
    const float high = quantile(heard, 1 - tail);
    for (reals* each : { &sharp, &heard })
        for (float& value : *each)
            value = (value - (low + high) / 2) * (levels - 1) / (high - low + 1e-9F);
    if (levels > 2)
        align(sharp, heard, levels);
    return sharp;
}

//! 0 where the symbols stand still for long, as they do while a bare carrier is sent, and otherwise 1.
MODCLASS_VECTORISED reals activity(real_view values, real_view present)
{
    reals changes(values.size(), 0.0F);
    for (size_t k = 1; k < values.size(); ++k)
        changes[k] = std::abs(values[k] - values[k - 1]) * present[k] * present[k - 1];
    const float least = idle_level * sum(changes) / (sum(present) + 1);
    changes = smooth(changes, idle_symbols);
    for (float& change : changes)
        change = change > least ? 1 : 0;
    return changes;
}

void count_runs(real_view sent, real_view present, eye& found)
{
    reals runs;
    runs.reserve(sent.size());
    for (int k = 1, begin = -1; k < length(sent); ++k) {
        if (present[k] * present[k - 1] == 0) {
            begin = -1;
        } else if (sent[k] != sent[k - 1]) {
            if (begin >= 0)
                runs.push_back(k - begin);
            begin = k;
        }
    }
    found.transitions = length(runs);
    const float shortest = quantile(runs, common_share);
    std::erase_if(runs, [=](float run) { return run < 0.7F * shortest || run > 1.4F * shortest; });
    found.shortest_run = mean(runs);
}

} // namespace

MODCLASS_VECTORISED eye fit_eye(real_view values, real_view present, int levels, float overlap)
{
    const int count = length(values);
    design columns;
    columns.fill(reals(count, 0.0F));
    const reals active = activity(values, present);
    reals usable(count, 0.0F);
    for (int k = reach; k < count - reach; ++k) {
        usable[k] = present[k - 1] * present[k] * present[k + 1] * active[k];
        columns[middle][k] = 1;
        columns[drift][k] = 2.0F * k / count - 1;
    }
    reals alone = first_guess(values, usable, levels, overlap);
    reals weights(count);
    pulse fitted{};
    for (int round = 0; round < rounds; ++round) {
        reals decided = slice(alone, levels);
        if (round > 1 && agreement(decided, columns[own]) > settled)
            break;
        columns[own] = std::move(decided);
        add_neighbours(columns);
        for (int k = 0; k < count; ++k)
            weights[k] = round == 0 || std::abs(alone[k] - columns[own][k]) < outlier ? usable[k] : 0;
        fitted = fit_pulse(columns, values, weights, fitted);
        alone = isolate(columns, values, fitted);
    }
    for (int k = 0; k < count; ++k) {
        const float error = std::min(2 * std::abs(alone[k] - columns[own][k]), 1.0F);
        weights[k] = 1 - 2 * error * error * (3 - 2 * error); // A cubic stands in for the cosine.
    }
    eye found = {
        .opening = dot_product(weights, usable) / (sum(usable) + 1),
        .overlap = fitted[adjacent] / std::max(fitted[own], 1e-9F),
        .middle = fitted[middle],
        .deviation = (fitted[own] + 2 * fitted[adjacent] + 2 * fitted[next_but_one]) * (levels - 1) / 2,
        .isolated = std::move(alone),
    };
    count_runs(columns[own], usable, found);
    return found;
}

} // namespace gr::modclass::dsp
