// From the samples of one signal to the features that a network reads.
#pragma once

#include "lines.h"

#include <optional>
#include <string>
#include <string_view>

namespace gr::modclass::dsp {

constexpr int shortest_frame = 32;
constexpr int longest_frame = 1 << 16;

//! What each kind of demodulator would need, measured before the kind is known.
//! Frequencies are in cycles per sample and widths in samples; 0 means not found.
struct parameters {
    band occupied;
    line symbol_clock; //!< From the envelope: PSK, QAM.
    line shift_clock;  //!< From steps in frequency: FSK.
    line offset_clock; //!< Between the two lines of the square: the bit rate of MSK and OQPSK.
    float deviation = 0;
    float pulse_width = 0;
    float gap_width = 0;
    float carrier = 0;         //!< The strongest line: CW, AM, OOK.
    float mean_frequency = 0;  //!< FM.
    float middle_tone = 0;     //!< FSK.
    float squared_carrier = 0; //!< BPSK, PAM, DSB.
    float offset_carrier = 0;  //!< MSK, OQPSK.
    float fourth_carrier = 0;  //!< QPSK, QAM.
    samples symbols;           //!< Equalised, and turned by the carrier.
};

//! Models store a group's name, so a released group never changes, nor does the conditioning under it.
//! A better measurement is a new group, added at the end.
struct feature_group {
    std::string_view name;
    int size;
};

std::vector<feature_group> feature_groups();

//! Computes some groups of features, and no others but those that they rest on.
class describer
{
public:
    //! Without `measures`, describe() gives only the parameters that those groups happen to find, and the band.
    //! \throws std::invalid_argument for a group that this build lacks.
    describer(const std::vector<std::string>& groups, bool measures);

    int feature_count() const { return d_feature_count; }

    //! Writes feature_count() features of the one signal in a frame, with the groups in the order given.
    //! Its band is measured unless it is known.
    //! \throws std::invalid_argument unless the frame holds from shortest_frame to longest_frame samples.
    parameters describe(sample_view frame, std::optional<band> known, std::span<float> features) const;

private:
    unsigned d_stages = 0;         //!< A bit for each stage that is computed.
    std::vector<size_t> d_layouts; //!< The groups that were named, as places in feature_groups().
    int d_feature_count = 0;
};

} // namespace gr::modclass::dsp
