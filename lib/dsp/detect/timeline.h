#pragma once

#include "detection.h"

#include <map>

namespace gr::modclass::dsp {

//! The stages count the samples that they have been given since a capture segment began, and their own tracks.
//! This turns those counts into the stream's, across skipped samples and from one segment to the next.
class timeline
{
public:
    //! A capture segment begins at this index of the stream.
    void restart(int64_t position);

    //! After `taken` samples, `count` were passed over.
    void skip(int64_t taken, int64_t count);

    //! Only the starts of open signals will be asked for from before `taken`.
    void forget(int64_t taken);

    int64_t in_stream(int64_t taken) const;
    detection placed(detection seen);

private:
    struct signal {
        int64_t id;
        int64_t start;
    };

    std::map<int64_t, int64_t> d_offsets = { { 0, 0 } }; //!< From each count of samples on.
    std::map<int64_t, signal> d_open;
    int64_t d_next_id = 0;
};

} // namespace gr::modclass::dsp
