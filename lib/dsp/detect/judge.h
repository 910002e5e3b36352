#pragma once

#include "appearance/appearance.h"
#include "dense.h"

#include <array>
#include <memory>

namespace gr::modclass::dsp {

constexpr float likely = 0.5F;
constexpr float sure = 0.9F;

//! A shorter silence is only the space between two symbols.
constexpr double pause_cycles = 100;
constexpr double voice_cycles = 1000; //!< Only a voice pauses for longer.

//! What the judge makes of a box. The first three are calibrated probabilities.
struct opinion {
    float whole = 0;    //!< That it is one signal, all of it, and nothing else.
    float part = 0;     //!< That it lies on one signal.
    float backdrop = 0; //!< That it is the receiver's own passband, with little in it.
    float hang = 0;     //!< The longest pause to expect of such a signal, in cycles of its bandwidth.
    float noise = 0;    //!< The density of the noise under it, roughly.

    //! Only a classifier can tell the passband from a signal that fills it, so a small chance is enough.
    bool is_backdrop() const { return backdrop > 0.1F; }
    bool may_pause() const { return hang >= pause_cycles; }
};

//! A box as it was put to the judge.
struct hearing {
    box place;
    period window;
    reals appearance;
    opinion view;
};

//! A small network that has learned from generated scenes what one signal looks like. `scripts/train-judge` makes it.
class judge
{
public:
    static constexpr std::array<int, 5> layers = { appearance_size, 384, 192, 128, 5 };

    //! With the weights that are compiled in.
    judge();

    //! For each layer in turn, its weights as [inputs][outputs], and then its biases.
    //! \throws std::invalid_argument if there are too few or too many.
    explicit judge(real_view weights);

    opinion operator()(const ladder& spectra, const box& place);

    //! Starts keeping every hearing, for training, and gives those kept since the last call.
    std::vector<hearing> take_hearings();

private:
    std::shared_ptr<const std::vector<dense>> d_layers;
    bool d_keeps_hearings = false;
    std::vector<hearing> d_hearings;
};

} // namespace gr::modclass::dsp
