// Each stage of the detector against physics, or against a plain reference.
#include "dsp/detect/detector.h"
#include "dsp/detect/fit.h"
#include "dsp/detect/floor.h"
#include "dsp/detect/humps.h"
#include "dsp/detect/onsets.h"
#include "expect.h"

#include <random>

namespace {

using namespace gr::modclass::dsp;

constexpr double rate = 1e6;
constexpr double turn = 2 * std::numbers::pi;

double decibels(double ratio) { return 10 * std::log10(ratio); }

samples noise(int count, unsigned seed, float power = 1)
{
    std::mt19937 random(seed);
    std::normal_distribution<float> rail(0, std::sqrt(power / 2));
    samples iq(count);
    for (sample& value : iq)
        value = { rail(random), rail(random) };
    return iq;
}

void add_tone(samples& iq, double frequency, double power)
{
    for (size_t n = 0; n < iq.size(); ++n)
        iq[n] += sample(std::polar(std::sqrt(power), turn * std::fmod(frequency * static_cast<double>(n), 1.0)));
}

//! QPSK with a flat spectrum across `band`, at a density over that of noise of power 1.
void add_burst(samples& iq, period time, passband band, double density)
{
    const int size = fast_size(static_cast<int>(time.size()));
    const auto symbols = static_cast<int>(band.size() * size);
    std::mt19937 random(static_cast<unsigned>(time.begin));
    samples points(fast_size(symbols));
    for (sample& point : points)
        point = std::polar(1.0F, pi / 2 * static_cast<float>(random() % 4));
    const samples own = spectrum(points, length(points));
    samples bins(size, sample());
    for (int k = -symbols / 2; k < symbols / 2; ++k)
        bins[wrap(k + static_cast<int>(center_of(band) * size), size)] = own[wrap(k, length(own))];
    const samples burst = inverse_spectrum(bins);
    const auto gain = static_cast<float>(std::sqrt(density * band.size() / mean_power(burst)));
    for (int64_t n = 0; n < time.size(); ++n)
        iq[time.begin + n] += gain * burst[n];
}

ladder ladder_of(const samples& iq, double sample_rate = rate)
{
    ladder spectra{ scales(sample_rate) };
    backlog input;
    for (size_t first = 0; first < iq.size(); first += 10'007) {
        input.append(sample_view(iq).subspan(first, std::min<size_t>(10'007, iq.size() - first)));
        spectra.extend(input);
        input.forget_before(spectra.needed_from());
    }
    return spectra;
}

void a_long_transform_is_the_plain_one()
{
    for (const int size : { 4096, 8192, 1 << 15, 1 << 20 }) {
        const samples iq = noise(size, 8);
        samples bins(size);
        forward_fft{ size }(iq, bins);
        expect(mean_power(difference(bins, spectrum(iq, size))) < 1e-10F * mean_power(bins), "the error");
    }
}

void every_rung_keeps_the_power()
{
    samples iq = noise(1 << 19, 1, 2);
    add_tone(iq, 0.2137, 3);
    const ladder spectra = ladder_of(iq);
    for (const rung& scale : spectra.rungs()) {
        const reals all = scale.spectrum({ 0, 1 << 19 }, { 0, scale.bins() });
        expect_near(decibels(mean(all) / 5), 0, 0.05, "Parseval");
        expect_near(center_of(scale.band_of({ argmax(all), argmax(all) + 1 })), 0.2137, 0.51 / scale.bins(),
                    "a tone's bin");
        expect_near(decibels(mean(scale.spectrum({ 0, 1 << 19 }, scale.bins_of({ -0.4, -0.1 }))) / 2), 0, 0.1,
                    "density");
    }
}

void pooled_rows_give_the_mean_of_the_frames()
{
    const ladder spectra = ladder_of(noise(200'000, 2));
    const rung& scale = spectra.rungs()[1];
    const period time = { 12'345, 187'654 };
    expect_near(scale.spectrum(time, { 7, 8 })[0], mean(scale.profile(scale.rows_in(time, 0), 0, { 7, 8 })), 4e-3,
                "a mean");
}

void false_alarms_come_at_the_stated_rate()
{
    constexpr double tested_rate = 1e-3; // The same formula, at a rate that a test can count.
    for (const double sample_rate : { 1e6, 12e6 }) {
        const ladder spectra = ladder_of(noise(1 << 22, 3), sample_rate);
        const rung& scale = spectra.rungs()[4];
        for (const int level : { 1, 2 }) {
            const float looks = scale.looks(scale.time_of({ 4, 5 }, level)) * independent_bins(3);
            double alarms = 0;
            double cells = 0;
            for (int64_t row = scale.rows(level).begin + 2; row < scale.rows(level).end; ++row, cells += scale.bins())
                for (const interval run :
                     risen(scale.row(level, row, { 0, scale.bins() }), scale.row(level, row - 2, { 0, scale.bins() }),
                           3, rise_threshold(looks, tested_rate)))
                    alarms += run.size();
            expect_near(std::log2(alarms / cells / tested_rate), 0, 1, "false alarms, in octaves");
        }
    }
}

void humps_hold_each_peak_and_their_union()
{
    reals levels(100, 1.0F);
    std::fill_n(&levels[20], 10, 1000.0F);
    std::fill_n(&levels[33], 10, 10.0F);
    const std::vector<interval> found = humps(levels, 100, 48);
    for (const interval wanted : { interval{ 20, 30 }, interval{ 33, 43 }, interval{ 20, 43 } })
        expect(std::ranges::count(found, wanted) == 1, "a hump");
    expect(humps(reals(100, 1.0F), 100, 48).empty(), "no hump in a flat spectrum");
}

void a_rough_box_is_fitted_to_its_burst()
{
    samples iq = noise(200'000, 4);
    add_burst(iq, { 60'000, 140'000 }, { 0.1, 0.12 }, 10);
    box place = { { 90'000, 95'000 }, { 0.095, 0.116 } };
    expect(fit(ladder_of(iq), place), "a fit");
    expect_near(static_cast<double>(place.time.begin), 60'000, 400, "the start");
    expect_near(static_cast<double>(place.time.end), 140'000, 400, "the end");
    expect_near(place.band.begin, 0.1, 0.001, "the lower edge");
    expect_near(place.band.end, 0.12, 0.001, "the upper edge");
}

void the_floor_is_found_within_half_a_decibel()
{
    // Noise in a narrow passband, 40 dB over the rest; and in it, a signal with a loud neighbour.
    samples iq = noise(1 << 18, 5, 1e-4F);
    add_burst(iq, { 0, 1 << 18 }, { 0.05, 0.11 }, 1);
    add_burst(iq, { 1, 1 << 18 }, { 0.055, 0.065 }, 20);
    add_burst(iq, { 2, 1 << 18 }, { 0.068, 0.08 }, 1000);
    const ladder spectra = ladder_of(iq);
    const box place = { { 0, 1 << 18 }, { 0.055, 0.065 }, 21 };
    for (const float guess : { 0.6F, 1.7F, judge()(spectra, place).noise })
        expect_near(decibels(floor_under(spectra, place, guess)), 0, 0.5, "the floor");
}

void a_channel_is_what_a_plain_filter_gives()
{
    const scales sizes(rate);
    for (const auto& [width, decimation] : { std::pair(0.3, 1), std::pair(0.05, 8), std::pair(0.001, 256) }) {
        constexpr double center = -0.2345;
        const int count = 4 * sizes.step;
        samples iq(count, sample());
        add_tone(iq, center + 0.45 * width, 1);
        add_tone(iq, center - 0.2 * width, 4);
        const samples wanted = iq;
        add_tone(iq, center + width, 1e3);
        add_tone(iq, 0.31, 1e3);
        channeliser stream(sizes);
        backlog input;
        input.append(iq);
        stream.extend(input, false);
        const channel tuner(center, width, decimation, sizes.block);
        const period time = { 16'384, stream.available(tuner).end };
        samples read = stream.read(tuner, { time.begin, 77'777 });
        std::ranges::copy(stream.read(tuner, { 77'777, time.end }), std::back_inserter(read));
        for (int64_t k = 0; k < length(read); ++k) {
            const int64_t n = time.begin + k * decimation;
            read[k] -= wanted[n] * sample(std::polar(1.0, -turn * std::fmod(center * static_cast<double>(n), 1.0)));
        }
        expect(decibels(mean_power(read) / 5) < -45, "a channel's error, beside signals 23 dB stronger");
    }
}

void dc_goes_and_a_burst_at_zero_stays()
{
    samples iq = noise(40'000, 6, 0.01F);
    for (size_t n = 0; n < iq.size(); ++n)
        iq[n] += sample(3, -2) + (n >= 30'000 ? 1.0F : 0.0F);
    dc_remover(length(iq)).remove_from(iq);
    expect_near(std::abs(mean(sample_view(iq).first(30'000))), 0, 0.01, "what is left of DC");
    expect_near(mean(sample_view(iq).last(10'000)).real(), 1, 0.01, "the carrier");
}

void a_carrier_at_zero_stays_through_its_pauses()
{
    constexpr int step = 50'000;
    const sample carrier(3, -4);
    samples iq = noise(8 * step, 9);
    for (int n = 0; n < length(iq); ++n)
        iq[n] += carrier * (1 + (n < step ? 0.3F * std::sin(0.01F * static_cast<float>(n)) : 0));
    dc_remover remover(step);
    for (int first = 0; first < length(iq); first += step)
        remover.remove_from(std::span(iq).subspan(first, step));
    expect_near(std::abs(mean(iq) - carrier), 0, 0.02, "what the carrier has lost");
}

void a_track_survives_a_step_of_gain_and_skipped_samples()
{
    samples iq = noise(1'200'000, 7);
    add_burst(iq, { 100'000, 1'100'000 }, { 0.1, 0.12 }, 30);
    scale(std::span(iq).subspan(800'000), 0.2F);
    detector finder(rate, false);
    std::vector<detection> news = finder.push(sample_view(iq).first(500'000));
    finder.skip(200'000);
    std::ranges::move(finder.push(sample_view(iq).subspan(700'000)), std::back_inserter(news));
    std::ranges::move(finder.flush(), std::back_inserter(news));
    std::erase_if(news, [](const detection& seen) { return !seen.final || seen.backdrop; });
    expect(news.size() == 1, "one transmission");
    expect_near(static_cast<double>(news[0].sample_start), 100'000, 400, "its start");
    expect_near(static_cast<double>(news[0].sample_count), 1'000'000, 800, "its length");
}

void in_a_hurry_known_signals_get_less_and_new_ones_are_still_found()
{
    samples iq = noise(3'000'000, 10);
    for (int channel = 0; channel < 6; ++channel)
        add_burst(iq, { channel, 3'000'000 }, { 0.05 * channel + 0.05, 0.05 * channel + 0.07 }, 30);
    add_burst(iq, { 2'500'000, 2'520'000 }, { -0.3, -0.25 }, 30);
    const auto work_and_finds = [&](bool in_a_hurry) {
        detector finder(rate, false);
        finder.push(sample_view(iq).first(1'000'000));
        finder.set_hurry(in_a_hurry);
        const std::vector<detection> news = finder.push(sample_view(iq).subspan(1'000'000));
        return std::pair(news.size(), std::ranges::count_if(news, [](const detection& seen) {
                             return seen.final && !seen.backdrop && seen.occupied.center < 0;
                         }));
    };
    const auto [calm_work, calm_finds] = work_and_finds(false);
    const auto [hurried_work, hurried_finds] = work_and_finds(true);
    expect(calm_finds == 1 && hurried_finds == 1, "the burst");
    expect(3 * hurried_work < calm_work, "fewer excerpts");
}

} // namespace

int main()
{
    return run({ a_long_transform_is_the_plain_one, every_rung_keeps_the_power, pooled_rows_give_the_mean_of_the_frames,
                 false_alarms_come_at_the_stated_rate, humps_hold_each_peak_and_their_union,
                 a_rough_box_is_fitted_to_its_burst, the_floor_is_found_within_half_a_decibel,
                 a_channel_is_what_a_plain_filter_gives, dc_goes_and_a_burst_at_zero_stays,
                 a_carrier_at_zero_stays_through_its_pauses, a_track_survives_a_step_of_gain_and_skipped_samples,
                 in_a_hurry_known_signals_get_less_and_new_ones_are_still_found });
}
