// From the samples of one signal to the features that a network reads.
#pragma once

#include "lines.h"

#include <optional>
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

struct feature_group {
    std::string_view name; //!< Changes whenever the meaning of a feature does, since models store it.
    int size;
};

//! In the order in which describe() writes them.
std::vector<feature_group> feature_groups();
int feature_count();

//! Writes feature_count() features of the one signal in a frame. Its band is measured unless it is known.
//! \throws std::invalid_argument unless the frame holds from shortest_frame to longest_frame samples.
parameters describe(sample_view frame, std::optional<band> known, std::span<float> features);

} // namespace gr::modclass::dsp
