// Scales a window of samples by its own level. A window with no level to scale comes out as zeros.
#pragma once

#include "vectors.h"

#include <string>

namespace gr::modclass::dsp {

enum class scaling {
    rms,   //!< To a mean power of 1.
    peak,  //!< To a largest magnitude of 1.
    minmax //!< One offset and one scale put every rail in [0, 1].
};

//! \throws std::invalid_argument unless the name is "rms", "peak" or "minmax".
scaling scaling_named(const std::string& name);

void normalise(sample_view in, sample* out, scaling mode);
//! To a mean power of 1, for samples that are known to be finite.
void normalise_finite(sample_view in, sample* out);

void normalise(real_view in, float* out, scaling mode);

} // namespace gr::modclass::dsp
