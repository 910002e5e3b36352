// A detection as an IQ PDU, and back.
#pragma once

#include "dsp/detect/detection.h"
#include "tuning.h"

namespace gr::modclass {

pmt::pmt_t to_pdu(const dsp::detection& seen, const tuning& tuned);

//! Nothing if the PDU is not one that to_pdu() made.
std::optional<std::pair<dsp::detection, tuning>> from_pdu(const pmt::pmt_t& pdu);

} // namespace gr::modclass
