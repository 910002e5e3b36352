#pragma once

#include "channeliser.h"
#include "detection.h"
#include "tracker.h"

#include <optional>
#include <unordered_map>

namespace gr::modclass::dsp {

//! Gives each track a channel, and sends news of it with its samples: at its start, now and then, and at its end.
class extractor
{
public:
    //! With `whole`, every sample of a signal is sent, with a lead-in and a tail; otherwise a long one gives excerpts.
    extractor(const scales& sizes, bool whole) : d_sizes(sizes), d_whole(whole) {}

    //! With `last`, every track ends. In a hurry, known signals give fewer excerpts.
    std::vector<detection> news_of(const std::vector<track>& tracks, channeliser& stream, int64_t now, bool last,
                                   bool in_a_hurry);

private:
    struct feed {
        channel tuner;
        std::optional<int64_t> sent; //!< The end of the samples that have been.
        int64_t told_at = 0;
        bool is_done = false;
    };

    channel channel_for(const box& place, int decimation) const;
    void retune(feed& out, box place) const;
    bool is_due(const feed& out, int64_t now, int open_tracks) const;
    period next_samples(const feed& out, const track& known, period available) const;

    scales d_sizes;
    bool d_whole;
    std::unordered_map<int64_t, feed> d_feeds;
};

} // namespace gr::modclass::dsp
