#include "timeline.h"

namespace gr::modclass::dsp {

void timeline::restart(int64_t position) { d_offsets = { { 0, position } }; }

void timeline::skip(int64_t taken, int64_t count)
{
    const int64_t offset = d_offsets.rbegin()->second + count;
    d_offsets[taken] = offset;
}

void timeline::forget(int64_t taken)
{
    while (d_offsets.size() > 1 && std::next(d_offsets.begin())->first < taken)
        d_offsets.erase(d_offsets.begin());
}

int64_t timeline::in_stream(int64_t taken) const
{
    const auto after = d_offsets.upper_bound(taken);
    return taken + (after == d_offsets.begin() ? after : std::prev(after))->second;
}

detection timeline::placed(detection seen)
{
    const auto [known, is_new] = d_open.try_emplace(seen.id, signal{ d_next_id, in_stream(seen.sample_start) });
    d_next_id += is_new ? 1 : 0;
    const int64_t end = in_stream(seen.sample_start + seen.sample_count - 1) + 1;
    seen.id = known->second.id;
    seen.sample_start = known->second.start;
    seen.sample_count = end - seen.sample_start;
    seen.iq_start = in_stream(seen.iq_start);
    if (seen.final)
        d_open.erase(known);
    return seen;
}

} // namespace gr::modclass::dsp
