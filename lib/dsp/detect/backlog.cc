#include "backlog.h"

#include <cstring>

namespace gr::modclass::dsp {

void backlog::append(sample_view chunk)
{
    const size_t held = d_samples.size();
    d_samples.resize(held + chunk.size());
    copy_finite(chunk, d_samples.data() + held);
}

void backlog::forget_before(int64_t index)
{
    const int64_t dropped = (std::min(index, end()) - d_first) / 8 * 8;
    const int64_t kept = std::ssize(d_samples) - dropped;
    if (dropped <= 2 * kept) // So that a sample is seldom moved.
        return;
    std::memcpy(d_samples.data(), d_samples.data() + dropped, kept * sizeof(sample));
    d_samples.resize(kept);
    d_first += dropped;
}

} // namespace gr::modclass::dsp
