#include "../fft.h"
#include "groups.h"

#include <array>
#include <cstring>

namespace gr::modclass::dsp {
namespace {

constexpr int features_per_size = 21;

//! Rows of `size` powers.
template <int size>
reals spectrogram(sample_view x)
{
    const forward_fft fft(size);
    samples in(size);
    samples out(size);
    samples rows(x.size() / size * size);
    for (size_t first = 0; first < rows.size(); first += size) {
        std::memcpy(in.data(), &x[first], size * sizeof(sample));
        fft(in, out);
        std::memcpy(&rows[first], out.data(), size * sizeof(sample));
    }
    return power(rows);
}

//! Divides out the spectrum's broad shape and the envelope, and then the mean. Noise is left with a variance of 1.
template <int size>
MODCLASS_VECTORISED reals contrast_of(reals cells)
{
    const int rows = length(cells) / size;
    std::array<float, size> shape{};
    for (int row = 0; row < rows; ++row)
        for (int bin = 0; bin < size; ++bin)
            shape[bin] += cells[row * size + bin];
    const reals broad = smooth(shape, size / 8 | 1);
    const float level = mean(shape) + tiny;
    for (int bin = 0; bin < size; ++bin)
        shape[bin] = 1 / (broad[bin] + 0.1F * level);
    const float quiet = 0.1F * size / rows; // A pause is not raised to the level of the signal.
    for (int row = 0; row < rows; ++row) {
        float* values = &cells[static_cast<size_t>(row) * size];
        float total = 0;
        for (int bin = 0; bin < size; ++bin)
            total += values[bin] * shape[bin];
        const float gain = size / std::max(total, quiet);
        for (int bin = 0; bin < size; ++bin)
            values[bin] = (values[bin] * shape[bin] - total / size) * gain;
    }
    return cells;
}

MODCLASS_VECTORISED float third_moment(real_view values)
{
    float total = 0;
    for (const float value : values)
        total += value * square(value);
    return total / length(values);
}

template <int size>
void add_texture(sample_view x, sheet& features)
{
    if (length(x) < 2 * size) {
        features.skip(features_per_size);
        return;
    }
    const reals cells = contrast_of<size>(spectrogram<size>(x));
    const float variance = dot_product(cells, cells) / length(cells) + 1e-6F;
    const auto likeness = [&](int rows, int bins) {
        const int lag = rows * size + bins;
        const int count = length(cells) - lag;
        return count > 0 ? dot_product(real_view(cells).subspan(lag), cells) / (count * variance) : 0;
    };
    features.add_log(variance);
    features.add(third_moment(cells) / (variance * std::sqrt(variance)));
    for (const int bins : { 1, 2, 3, 4, 5, 6, 8, 10, 13 }) // The harmonics of a voice make a comb.
        features.add(bins <= size / 2 ? likeness(0, bins) : 0);
    for (const int rows : { 1, 2, 3, 5 }) // A slow tone lasts.
        features.add(likeness(rows, 0));
    for (const int bins : { 1, 2, 4 }) { // A sweep leans, one way or the other.
        const float rising = likeness(1, bins);
        const float falling = likeness(1, -bins);
        features.add(rising + falling);
        features.add(std::abs(rising - falling));
    }
}

} // namespace

void describe_texture(const baseband& signal, sheet& features, parameters& /*found*/)
{
    const int size = std::min(fast_size(nearest(signal.band_bins())), signal.size());
    samples bins(size); // With the lowest frequency first, as it then is in each row.
    std::copy_n(signal.bins.begin(), size / 2, std::copy_n(signal.bins.end() - size / 2, size / 2, bins.begin()));
    samples x = inverse_spectrum(std::move(bins));
    x.resize(x.size() * signal.frame_size / signal.frame_bins.size());
    features.add(signal.band_bins() / size);
    add_texture<8>(x, features);
    add_texture<32>(x, features);
    add_texture<128>(x, features);
}

} // namespace gr::modclass::dsp
