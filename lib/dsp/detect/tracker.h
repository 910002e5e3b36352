#pragma once

#include "box.h"
#include "extract.h"

#include <optional>

namespace gr::modclass::dsp {

//! News of one transmission. Frequencies are in cycles per input sample, and indices count input samples.
struct sighting {
    //! The id of a backdrop that only tells the time: no clear signal that starts before its sample_start is yet to be
    //! reported. It is final where the input ends or breaks.
    static constexpr int64_t tick = -1;

    int64_t id = 0;
    bool final = false;
    bool backdrop = false;
    int64_t sample_start = 0; //!< With sample_count: all of the transmission so far.
    int64_t sample_count = 0;
    band occupied;
    float power = 0;
    float rival = 0; //!< The power of the strongest signal that is on at the same time.

    samples iq;           //!< Its newest samples; none if a final sighting has nothing to add.
    int64_t iq_start = 0; //!< The input sample at which they begin.
    int decimation = 1;
    double tuning = 0; //!< The frequency that lies at 0 in them.
    band iq_band;      //!< Where the signal lies in them, in their own units.
};

//! One analysed window of the stream.
struct window {
    recording input;
    int fft_size;   //!< Frames lie half of this apart, from the first sample.
    int64_t judged; //!< The end of the window before.
    int64_t kept;   //!< The start of the window after, or -1 if the input ends or breaks here.

    //! The first sample of a box's frames, and the end of the last.
    std::pair<int64_t, int64_t> span_of(const box& found) const
    {
        const int64_t hop = fft_size / 2;
        return { input.start + found.frames.begin * hop, input.start + (found.frames.end + 1) * hop };
    }
};

//! Follows transmissions from window to window, and extracts their samples.
class tracker
{
public:
    //! A long transmission is sampled every `revisit` input samples; 0 extracts all of it.
    explicit tracker(int64_t revisit) : d_revisit(revisit) {}

    void update(const std::vector<box>& boxes, const window& view, std::vector<sighting>& news);
    void set_revisit(int64_t revisit) { d_revisit = revisit; }

private:
    struct track {
        sighting state; //!< Without samples.
        interval bins;
        interval reach;    //!< All the bins that it has had.
        int64_t extracted; //!< The end of what has been given out.
        int64_t patience;
        std::optional<extractor> tuner;
        int64_t excerpts = 0;

        int64_t end() const { return state.sample_start + state.sample_count; }
    };

    //! The index of the box that carries a track on, or -1.
    static int heir_of(const track& known, const std::vector<box>& boxes, const window& view);

    //! Up to where earlier windows have reported what a box holds.
    int64_t told_until(const box& found, const window& view) const;

    //! Extends a track by a box, or starts one if `known` is null.
    void follow(track* known, const box& found, const window& view, std::vector<sighting>& news);
    sighting extract(track& known, const box& found, const window& view) const;

    int64_t d_revisit;
    int64_t d_next_id = 0;
    std::vector<track> d_tracks; //!< Finished ones stay while they are in sight, so as not to be reported twice.
};

} // namespace gr::modclass::dsp
