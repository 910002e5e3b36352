#include "fft.h"

#include <fftw3.h>
#include <gnuradio/fft/fft.h>

#include <algorithm>
#include <bit>
#include <map>

namespace gr::modclass::dsp {
namespace {

enum class transform { forward, in_place, inverse, real };

fftwf_complex* raw(samples& x) { return reinterpret_cast<fftwf_complex*>(x.data()); }

// FFTW_ESTIMATE plans in microseconds and always alike, so a first use neither stalls a stream nor
// makes one run differ from the next.
fftwf_plan make_plan(transform kind, int size)
{
    samples in(size);
    samples out(size);
    if (kind == transform::real)
        return fftwf_plan_dft_r2c_1d(size, reinterpret_cast<float*>(in.data()), raw(out), FFTW_ESTIMATE);
    return fftwf_plan_dft_1d(size, raw(in), raw(kind == transform::in_place ? in : out),
                             kind == transform::inverse ? FFTW_BACKWARD : FFTW_FORWARD,
                             FFTW_ESTIMATE | FFTW_DESTROY_INPUT);
}

fftwf_plan plan(transform kind, int size)
{
    using plans = std::map<std::pair<transform, int>, fftwf_plan>;
    static plans& shared = *new plans; // Never freed: a block's thread may outlive static objects.
    thread_local plans known;
    fftwf_plan& found = known[{ kind, size }];
    if (found == nullptr) {
        // The planner is not thread-safe, and GNU Radio's own blocks use it too.
        const std::scoped_lock lock(gr::fft::planner::mutex());
        fftwf_plan& made = shared[{ kind, size }];
        if (made == nullptr)
            made = make_plan(kind, size);
        found = made;
    }
    return found;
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

forward_fft::forward_fft(int size, bool in_place)
    : d_plan(plan(in_place ? transform::in_place : transform::forward, size))
{
}

void forward_fft::operator()(samples& in, samples& out) const { fftwf_execute_dft(d_plan, raw(in), raw(out)); }

samples spectrum(sample_view x, int size)
{
    samples padded(size);
    std::fill(std::copy(x.begin(), x.end(), padded.begin()), padded.end(), sample());
    samples bins(size);
    const forward_fft fft(size);
    fft(padded, bins);
    return bins;
}

samples inverse_spectrum(samples bins)
{
    samples x(bins.size());
    fftwf_execute_dft(plan(transform::inverse, length(bins)), raw(bins), raw(x));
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
    fftwf_execute_dft_r2c(plan(transform::real, size), padded.data(), raw(bins));
    return power(bins);
}

reals centred(reals bins)
{
    std::rotate(bins.begin(), bins.end() - length(bins) / 2, bins.end());
    return bins;
}

} // namespace gr::modclass::dsp
