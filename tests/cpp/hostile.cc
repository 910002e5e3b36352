// Feeds every algorithm and block the worst input that a radio or a file can give, from several threads at once.
// It is meant to run under the sanitizers, and also checks that a plain signal is still found afterwards.
#include "dsp/describe/describe.h"
#include "dsp/detect/detector.h"
#include "dsp/normalise.h"
#include "expect.h"

#include <gnuradio/blocks/message_debug.h>
#include <gnuradio/blocks/null_sink.h>
#include <gnuradio/blocks/vector_source.h>
#include <gnuradio/modclass/normalizer_cc.h>
#include <gnuradio/modclass/signal_detector.h>
#include <gnuradio/modclass/stft.h>
#include <gnuradio/top_block.h>

#include <algorithm>
#include <future>
#include <iostream>
#include <limits>
#include <numbers>
#include <random>

namespace {

using namespace gr::modclass;
using stream = std::vector<gr_complex>;

constexpr float burst_offset = 0.2F;
constexpr int burst_samples = 20000;

//! Noise, and in its second half QPSK or FSK of 10 samples a symbol.
stream burst_in_noise(std::mt19937& random, int count, bool is_fsk)
{
    std::normal_distribution<float> noise(0, 0.02F);
    stream iq(count);
    double phase = 0;
    int symbol = 0;
    for (int k = 0; k < count; ++k) {
        symbol = k % 10 == 0 ? int(random() % 4) : symbol;
        phase += 2 * std::numbers::pi * (burst_offset + (is_fsk ? 0.03 * (symbol - 1.5) : 0));
        const auto sent = std::polar(k < count / 2 ? 0 : 0.5, phase + (is_fsk ? 0 : symbol * std::numbers::pi / 2));
        iq[k] = gr_complex(sent) + gr_complex(noise(random), noise(random));
    }
    return iq;
}

stream spoiled(std::mt19937& random, int count, int kind)
{
    using limits = std::numeric_limits<float>;
    const std::array values{ 0.F,  1.F, limits::quiet_NaN(), limits::infinity(), limits::max(), limits::denorm_min(),
                             1e18F };
    stream iq = burst_in_noise(random, count, kind % 2 != 0);
    const float value = values[kind % values.size()];
    const int step = kind / int(values.size()) % 3 == 0 ? 1 : 1 + int(random() % 3000);
    for (int k = 0; k < count; k += step)
        iq[k] = { value, -value };
    return iq;
}

stream spoiled_then_plain(std::mt19937& random, int kind)
{
    stream iq = spoiled(random, 1 + int(random() % 30000), kind);
    iq.resize(iq.size() + (1 << 17));
    const stream plain = burst_in_noise(random, 2 * burst_samples, false);
    iq.insert(iq.end(), plain.begin(), plain.end());
    return iq;
}

void try_algorithms(int first_kind)
{
    std::mt19937 random(first_kind);
    std::vector<std::string> groups;
    for (const auto& group : dsp::feature_groups())
        groups.emplace_back(group.name);
    const dsp::describer all(groups, true);
    std::vector<float> features(all.feature_count());
    for (int kind = first_kind; kind < 21; kind += 2) {
        for (const int size : { 32, 33, 719, 1000 + int(random() % 9000), 65536 }) {
            stream frame = spoiled(random, size, kind);
            all.describe(frame, std::nullopt, features);
            expect(std::ranges::all_of(features, [](float value) { return std::isfinite(value); }), "finite features");
            all.describe(frame, dsp::band{ 0.49F, kind % 2 != 0 ? 1e-4F : 1, 0 }, features);
            for (const auto mode : { dsp::scaling::rms, dsp::scaling::peak, dsp::scaling::minmax })
                dsp::normalise(frame, stream(size).data(), mode);
        }

        const stream iq = spoiled_then_plain(random, kind);
        dsp::detector detector(kind % 3 == 0 ? 1e3 : 1e6, kind % 2 != 0);
        std::vector<dsp::detection> news;
        for (size_t first = 0, size = 0; first < iq.size(); first += size) {
            size = std::min<size_t>(random() % 20000, iq.size() - first);
            std::ranges::move(detector.push(dsp::sample_view(iq).subspan(first, size)), std::back_inserter(news));
        }
        std::ranges::move(detector.flush(), std::back_inserter(news));
        const auto is_the_burst = [&](const dsp::detection& seen) {
            return std::abs(seen.occupied.center - burst_offset) < seen.occupied.width / 10 && !seen.backdrop &&
                   seen.sample_start + seen.sample_count > int64_t(iq.size()) - burst_samples / 2;
        };
        expect(std::ranges::any_of(news, is_the_burst), "the detector recovers");
    }
}

void try_blocks()
{
    std::mt19937 random(0);
    const auto flowgraph = gr::make_top_block("hostile");
    const auto source = gr::blocks::vector_source_c::make(spoiled_then_plain(random, 9));
    const auto normalizer = normalizer_cc::make();
    const auto spectra = stft::make(1000, 333);
    const auto detector = signal_detector::make(1e6);
    const auto pdus = gr::blocks::message_debug::make();
    flowgraph->connect(source, 0, normalizer, 0);
    flowgraph->connect(normalizer, 0, spectra, 0);
    flowgraph->connect(spectra, 0, gr::blocks::null_sink::make(1000 * sizeof(float)), 0);
    flowgraph->connect(source, 0, detector, 0);
    flowgraph->msg_connect(detector, "pdus", pdus, "store");
    flowgraph->start();
    for (int turn = 0; turn < 1000; ++turn)
        detector->set_ppm(turn % 3);
    flowgraph->wait();
    expect(pdus->num_messages() > 0, "the block finds the burst");
}

} // namespace

//! GNU Radio's ControlPort library races with its own idle threads as any program exits.
extern "C" __attribute__((visibility("default"))) const char* __tsan_default_suppressions()
{
    return "race:apache::thrift";
}

int main()
{
    try {
        auto other = std::async(std::launch::async, try_algorithms, 1);
        try_algorithms(0);
        other.get();
        try_blocks();
    } catch (const std::exception& error) {
        std::cerr << "failed: " << error.what() << '\n';
        return 1;
    }
}
