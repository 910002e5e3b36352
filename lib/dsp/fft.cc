#include "fft.h"

#include <fftw3.h>
#include <gnuradio/fft/fft.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

namespace gr::modclass::dsp {
namespace {

constexpr int longest_direct = 4096;
constexpr int shortest_row = 2048;
constexpr int most_rows = 16;
constexpr int cache_line = 8; // In samples. Rows are longer by one, or they would all fall in the same sets.

enum class transform { forward, inverse, real, frames, columns };

fftwf_complex* raw(const sample* x) { return reinterpret_cast<fftwf_complex*>(const_cast<sample*>(x)); }

// FFTW_ESTIMATE plans in microseconds and always alike, so a first use neither stalls a stream nor
// makes one run differ from the next.
fftwf_plan make_plan(transform kind, int size, int count)
{
    samples input(static_cast<size_t>(size) * (count + cache_line * (kind == transform::columns ? 1 : 0)));
    samples output(input.size());
    fftwf_complex* in = raw(input.data());
    fftwf_complex* out = raw(output.data());
    switch (kind) {
    case transform::real:
        return fftwf_plan_dft_r2c_1d(size, reinterpret_cast<float*>(in), out, FFTW_ESTIMATE);
    case transform::frames:
        return fftwf_plan_many_dft(1, &size, count, in, nullptr, 1, size, out, nullptr, 1, size, FFTW_FORWARD,
                                   FFTW_ESTIMATE);
    case transform::columns:
        return fftwf_plan_many_dft(1, &size, count, in, nullptr, count + cache_line, 1, out, nullptr, count, 1,
                                   FFTW_FORWARD, FFTW_ESTIMATE);
    default:
        return fftwf_plan_dft_1d(size, in, out, kind == transform::inverse ? FFTW_BACKWARD : FFTW_FORWARD,
                                 FFTW_ESTIMATE | FFTW_DESTROY_INPUT);
    }
}

fftwf_plan plan(transform kind, int size, int count = 1)
{
    using plans = std::map<std::tuple<transform, int, int>, fftwf_plan>;
    static plans& shared = *new plans; // Never freed: a block's thread may outlive static objects.
    thread_local plans known;
    fftwf_plan& found = known[{ kind, size, count }];
    if (found == nullptr) {
        // The planner is not thread-safe, and GNU Radio's own blocks use it too.
        const std::scoped_lock lock(gr::fft::planner::mutex());
        fftwf_plan& made = shared[{ kind, size, count }];
        if (made == nullptr)
            made = make_plan(kind, size, count);
        found = made;
    }
    return found;
}

//! As cards are dealt: row r gets every sample whose index leaves the remainder r.
MODCLASS_VECTORISED void deal(const sample* in, size_t rows, size_t columns, sample* __restrict out)
{
    for (size_t first = 0; first < columns; first += cache_line)
        for (size_t row = 0; row < rows; ++row)
            for (size_t column = first; column < first + cache_line; ++column)
                std::memcpy(&out[row * (columns + cache_line) + column], &in[column * rows + row], sizeof(sample));
}

} // namespace

int fast_size(int count)
{
    const int above = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(count, 16))));
    for (const int eighths : { 5, 6 })
        if (above / 8 * eighths >= count)
            return above / 8 * eighths;
    return above;
}

forward_fft::forward_fft(int size, int count)
    : d_size(size), d_rows(size <= longest_direct ? 1 : std::min(size / shortest_row, most_rows)),
      d_plan(d_rows == 1 ? plan(transform::frames, size, count) : plan(transform::columns, d_rows, size / d_rows))
{
    if (d_rows == 1)
        return;
    const int columns = size / d_rows;
    d_row_fft = std::make_unique<forward_fft>(columns);
    d_dealt.resize(size + d_rows * cache_line);
    d_twiddles.assign(size, sample(1));
    for (int row = 0; row < d_rows; ++row)
        mix(std::span(d_twiddles).subspan(static_cast<size_t>(row) * columns, columns),
            -static_cast<double>(row) / size);
}

void forward_fft::operator()(sample_view in, std::span<sample> out) const
{
    if (d_rows > 1) {
        const size_t columns = d_size / d_rows;
        deal(in.data(), d_rows, columns, d_dealt.data());
        for (int row = 0; row < d_rows; ++row) {
            sample* own = &d_dealt[row * (columns + cache_line)];
            (*d_row_fft)({ own, columns }, out);
            volk_32fc_x2_multiply_32fc(own, out.data(), &d_twiddles[row * columns], columns);
        }
        in = d_dealt;
    }
    fftwf_execute_dft(d_plan, raw(in.data()), raw(out.data()));
}

samples spectrum(sample_view x, int size)
{
    samples padded(size);
    std::fill(std::copy(x.begin(), x.end(), padded.begin()), padded.end(), sample());
    samples bins(size);
    fftwf_execute_dft(plan(transform::forward, size), raw(padded.data()), raw(bins.data()));
    return bins;
}

samples inverse_spectrum(samples bins)
{
    samples x(bins.size());
    fftwf_execute_dft(plan(transform::inverse, length(bins)), raw(bins.data()), raw(x.data()));
    return x;
}

reals power_spectrum(sample_view x, int size) { return power(spectrum(x, size)); }

MODCLASS_VECTORISED reals power_spectrum(real_view x, int size)
{
    const float level = mean(x);
    reals padded(size);
    for (size_t n = 0; n < x.size(); ++n)
        padded[n] = x[n] - level;
    std::fill(padded.begin() + length(x), padded.end(), 0.0F);
    samples bins(size / 2 + 1);
    fftwf_execute_dft_r2c(plan(transform::real, size), padded.data(), raw(bins.data()));
    return power(bins);
}

reals centred(reals bins)
{
    std::rotate(bins.begin(), bins.end() - length(bins) / 2, bins.end());
    return bins;
}

} // namespace gr::modclass::dsp
