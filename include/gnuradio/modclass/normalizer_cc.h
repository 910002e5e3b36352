#pragma once

#include <gnuradio/block.h>
#include <gnuradio/modclass/api.h>

namespace gr::modclass {

/*!
 * \brief Scales each window of a complex stream by that window's own level.
 *
 * Every sample comes out, at the index at which it went in, and so do tags. The last window of a
 * stream may be short. NaN and infinity become zero, and a silent window stays silent.
 */
class MODCLASS_API normalizer_cc : virtual public gr::block
{
public:
    using sptr = std::shared_ptr<normalizer_cc>;

    //! The span of one image of the shipped `spectrogram` model.
    static constexpr int default_window = 32768;

    /*!
     * \param mode "rms" for a mean power of 1; "peak" for a largest magnitude of 1; "minmax" for one
     *             offset and one scale that put both rails in [0, 1], which adds DC.
     * \param window From 1 to 2^22 samples. It sizes the buffers, so it is fixed.
     */
    static sptr make(const std::string& mode = "rms", int window = default_window);

    virtual void set_mode(const std::string& mode) = 0;
};

} // namespace gr::modclass
