// The feature groups. Each writes its sheet, and notes in `found` what a demodulator would need.
#pragma once

#include "baseband.h"
#include "describe.h"
#include "sheet.h"

namespace gr::modclass::dsp {

//! The shape of the spectrum, and the lags at which the signal repeats itself.
void describe_spectrum(const baseband& signal, sheet& features, parameters& found);

//! The amplitude: its distribution, its rhythm and its pulses. Finds the clock of PSK and QAM.
void describe_envelope(const baseband& signal, sheet& features, parameters& found);

//! The instantaneous frequency: its distribution, its steps and its sweeps. Finds the clock of FSK.
void describe_frequency(const baseband& signal, sheet& features, parameters& found);

//! The lines that appear when the signal is squared, and squared again.
void describe_powers(const baseband& signal, sheet& features, parameters& found);

//! The constellation at the clock that describe_envelope() found.
void describe_symbols(const baseband& signal, sheet& features, parameters& found);

//! The likelihood of each constellation, after a matched filter that is fitted to the spectrum.
void describe_constellation(const baseband& signal, sheet& features, parameters& found);

//! Whether a carrier has sidebands that move its amplitude or its phase, however faint.
void describe_sidebands(const baseband& signal, sheet& features, parameters& found);

//! The grain of the spectrogram at three resolutions: tones that last, sweeps, and the harmonics of a voice.
void describe_texture(const baseband& signal, sheet& features, parameters& found);

} // namespace gr::modclass::dsp
