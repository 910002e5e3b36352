#pragma once

#include <gnuradio/block.h>
#include <gnuradio/modclass/api.h>

#include <optional>

namespace gr::modclass {

/*!
 * \brief Finds the signals in a complex stream, and sends each as a tuned and decimated IQ PDU on `pdus`.
 *
 * A long signal gives an excerpt about each tenth of a second under one `id`. Its last PDU has `final` set,
 * and may hold no samples. docs/blocks.md lists the metadata.
 *
 * It follows the tags rx_freq, rx_rate and rx_time. For a source without them, use the setters, or send
 * `freq` or `rate` to the port `command` as a pair or in a dictionary. No signal spans a gap or a retune.
 */
class MODCLASS_API signal_detector : virtual public gr::block
{
public:
    using sptr = std::shared_ptr<signal_detector>;

    static constexpr double default_settling = 0.01;

    /*!
     * \param sample_rate 1 if unknown.
     * \param center_freq The tuned frequency, if known.
     * \param live The input comes in real time. Skip what it cannot keep up with, log a warning of that, and date
     *             signals by the computer's clock too. Otherwise it holds up the source, both for itself and for
     *             the blocks that take its PDUs, and loses nothing.
     * \param settling Seconds of input to discard after a retune.
     * \param whole Send every sample of a signal, with a lead-in and a tail, and not excerpts.
     * \param backdrops Also send steady power that fills the band, which only a classifier can tell from noise.
     */
    static sptr make(double sample_rate, std::optional<double> center_freq = {}, bool live = false,
                     double settling = default_settling, bool whole = false, bool backdrops = false);

    virtual void set_sample_rate(double sample_rate) = 0;
    virtual void set_center_freq(std::optional<double> center_freq) = 0;
    virtual void set_settling(double seconds) = 0;

    //! How fast the radio's reference runs, in parts per million. Frequencies on the air are corrected by it.
    virtual void set_ppm(double ppm) = 0;

    //! Discards the input until set_center_freq(). Call it before retuning a radio that is slow and tags nothing.
    virtual void suspend() = 0;

    //! Sends the final PDU of each signal that is on. Call it when the source has paused or failed.
    virtual void end_signals() = 0;

    //! From its start until it has sent the last PDUs of a stop.
    virtual bool is_running() const = 0;

    //! As last set or tagged; 1 if unknown.
    virtual double sample_rate() const = 0;

    //! Samples taken from the stream, whether searched or not.
    virtual uint64_t samples() const = 0;

    //! Samples that a live detector skipped to keep up.
    virtual uint64_t shed_samples() const = 0;

    //! The radio's overflows: how often rx_time has disagreed with the count of samples, or a radio with no clock
    //! has repeated rx_rate and rx_freq. Those within a retune are not counted.
    virtual uint64_t gaps() const = 0;
};

} // namespace gr::modclass
