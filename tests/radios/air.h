// What the stand-in radios hear, in real time, and what they tell the test.
//
// AIR names a folder. Each file <hertz>.cf32 in it is sent over and over at that frequency and at the radio's rate.
// Settings are recorded in its file `calls`. A file `fault` takes effect when it appears.
#pragma once

#include <chrono>
#include <complex>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <numbers>
#include <random>
#include <thread>
#include <vector>

class air
{
public:
    using samples = std::vector<std::complex<float>>;

    air() : d_folder(std::getenv("AIR")), d_noise(1 << 20)
    {
        for (const auto& entry : std::filesystem::directory_iterator(d_folder)) {
            if (entry.path().extension() != ".cf32")
                continue;
            samples& iq = d_stations[std::stod(entry.path().stem())] = samples(entry.file_size() / 8);
            std::ifstream(entry.path()).read(reinterpret_cast<char*>(iq.data()), entry.file_size());
        }
        std::mt19937 random;
        std::normal_distribution<float> normal(0, 0.02F);
        for (auto& sample : d_noise)
            sample = { normal(random), normal(random) };
    }

    void note(const std::string& setting, double value) const
    {
        std::ofstream(d_folder / "calls", std::ios::app) << setting << ' ' << std::fixed << value << '\n';
    }

    //! The word in the file `fault`, if any.
    std::string fault() const
    {
        std::string word;
        std::ifstream(d_folder / "fault") >> word;
        return word;
    }

    void clear_fault() const { std::filesystem::remove(d_folder / "fault"); }

    //! Samples that were taken before now keep the old frequency, whenever they are read.
    void tune(double hertz)
    {
        note("frequency", hertz);
        const std::scoped_lock lock(d_mutex);
        d_tunings[d_rate ? static_cast<long>(seconds_since_start() * d_rate) : 0] = hertz;
    }

    void start(double rate)
    {
        const std::scoped_lock lock(d_mutex);
        d_start = std::chrono::steady_clock::now();
        d_rate = rate;
    }

    //! Returns when the last of them has been taken.
    samples receive(long count)
    {
        std::this_thread::sleep_for(std::chrono::duration<double>((d_taken + count) / d_rate - seconds_since_start()));
        const std::scoped_lock lock(d_mutex);
        samples heard(count);
        for (auto& sample : heard) {
            const double tuned = std::prev(d_tunings.upper_bound(d_taken))->second;
            sample = d_noise[d_taken % d_noise.size()];
            for (const auto& [hertz, iq] : d_stations)
                if (const double offset = (hertz - tuned) / d_rate; std::abs(offset) < 0.45)
                    sample += iq[d_taken % iq.size()] * turn(offset * d_taken);
            ++d_taken;
        }
        return heard;
    }

private:
    static std::complex<float> turn(double cycles)
    {
        return std::polar(1.F, static_cast<float>(2 * std::numbers::pi * (cycles - std::floor(cycles))));
    }

    double seconds_since_start() const
    {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - d_start).count();
    }

    std::filesystem::path d_folder;
    samples d_noise;
    std::map<double, samples> d_stations;
    std::mutex d_mutex;
    std::map<long, double> d_tunings = { { 0, 0 } }; //!< By the first sample at each.
    std::chrono::steady_clock::time_point d_start;
    double d_rate = 0;
    long d_taken = 0;
};
