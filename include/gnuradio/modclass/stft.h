#pragma once

#include <gnuradio/block.h>
#include <gnuradio/modclass/api.h>

namespace gr::modclass {

/*!
 * \brief Power spectra of a complex stream, as vectors of `fft_size` floats in dB, with DC in the middle.
 *
 * Vector k is of the Hann-windowed samples from k * hop. A tone of amplitude 1 on a bin reads 0 dB.
 * A tag on sample n goes to vector n / hop, rounded down. Each rx_time, rx_rate and rx_freq tag is joined
 * by a `modclass_tuning` tag, which keeps its exact sample for classifier_sink.
 */
class MODCLASS_API stft : virtual public gr::block
{
public:
    using sptr = std::shared_ptr<stft>;

    /*!
     * \param fft_size Even, from 4 to 2^20.
     * \param hop From 1 to 2^20 samples. Frames overlap where it is under `fft_size`.
     */
    static sptr make(int fft_size, int hop);
};

} // namespace gr::modclass
