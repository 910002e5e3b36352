#pragma once

#include "box.h"

namespace gr::modclass::dsp {

//! The newest samples of a stream, in one array, for as long as a transform still needs them.
class backlog
{
public:
    //! Samples that are not finite become 0.
    void append(sample_view chunk);

    //! It may then drop the samples before this one.
    void forget_before(int64_t index);

    //! The index of the next sample.
    int64_t end() const { return d_first + std::ssize(d_samples); }

    //! Aligned for an FFT wherever the index is a multiple of 8.
    std::span<sample> during(period time) { return std::span(d_samples).subspan(time.begin - d_first, time.size()); }
    sample_view during(period time) const { return sample_view(d_samples).subspan(time.begin - d_first, time.size()); }

private:
    int64_t d_first = 0;
    samples d_samples;
};

} // namespace gr::modclass::dsp
