#include "detection_pdu.h"

namespace gr::modclass {
namespace {
namespace key {

// The samples' own, under the names that gr-fhss_utils gives them.
const pmt::pmt_t sample_rate = pmt::intern("sample_rate");
const pmt::pmt_t center_frequency = pmt::intern("center_frequency");

const pmt::pmt_t id = pmt::intern("id");
const pmt::pmt_t final = pmt::intern("final");
const pmt::pmt_t backdrop = pmt::intern("backdrop");
const pmt::pmt_t score = pmt::intern("score");
const pmt::pmt_t sample_start = pmt::intern("sample_start");
const pmt::pmt_t sample_count = pmt::intern("sample_count");
const pmt::pmt_t offset_hz = pmt::intern("offset_hz");
const pmt::pmt_t bandwidth_hz = pmt::intern("bandwidth_hz");
const pmt::pmt_t center_hz = pmt::intern("center_hz");
const pmt::pmt_t power_dbfs = pmt::intern("power_dbfs");
const pmt::pmt_t rival_dbfs = pmt::intern("rival_dbfs");
const pmt::pmt_t snr_db = pmt::intern("snr_db");
const pmt::pmt_t radio_time = pmt::intern("radio_time");
const pmt::pmt_t computer_time = pmt::intern("computer_time");
const pmt::pmt_t input_rate = pmt::intern("input_rate");
const pmt::pmt_t input_freq = pmt::intern("input_freq");
const pmt::pmt_t iq_start = pmt::intern("iq_start");
const pmt::pmt_t iq_tuning_hz = pmt::intern("iq_tuning_hz");
const pmt::pmt_t iq_offset_hz = pmt::intern("iq_offset_hz");
const pmt::pmt_t iq_bandwidth_hz = pmt::intern("iq_bandwidth_hz");
const pmt::pmt_t iq_snr_db = pmt::intern("iq_snr_db");

} // namespace key

pmt::pmt_t decibels(double ratio) { return pmt::from_double(10 * std::log10(ratio)); }

pmt::pmt_t shifted(std::optional<double> value, double shift)
{
    return value ? pmt::from_double(*value + shift) : pmt::PMT_NIL;
}

} // namespace

pmt::pmt_t to_pdu(const dsp::detection& seen, const tuning& tuned)
{
    const double rate = tuned.sample_rate;
    const double iq_rate = rate / seen.decimation;
    const auto since_anchor = static_cast<double>(seen.sample_start - tuned.anchor);
    const std::initializer_list<std::pair<pmt::pmt_t, pmt::pmt_t>> fields = {
        { key::sample_rate, pmt::from_double(iq_rate) },
        { key::center_frequency, pmt::from_double(tuned.center_freq.value_or(0) + seen.shift * rate) },
        { key::id, pmt::from_long(seen.id) },
        { key::final, pmt::from_bool(seen.final) },
        { key::backdrop, pmt::from_bool(seen.backdrop) },
        { key::score, pmt::from_double(seen.score) },
        { key::sample_start, pmt::from_long(seen.sample_start) },
        { key::sample_count, pmt::from_long(seen.sample_count) },
        { key::offset_hz, pmt::from_double(seen.occupied.center * rate) },
        { key::bandwidth_hz, pmt::from_double(seen.occupied.width * rate) },
        { key::center_hz, shifted(tuned.center_freq, seen.occupied.center * rate) },
        { key::power_dbfs, decibels(seen.power) },
        { key::rival_dbfs, decibels(seen.blocker) },
        { key::snr_db, decibels(seen.occupied.snr) },
        { key::radio_time, shifted(tuned.seconds, since_anchor / rate) },
        { key::computer_time, shifted(tuned.computer_seconds, since_anchor * tuned.computer_period) },
        { key::input_rate, pmt::from_double(rate) },
        { key::input_freq, shifted(tuned.center_freq, 0) },
        { key::iq_start, pmt::from_long(seen.iq_start) },
        { key::iq_tuning_hz, pmt::from_double(seen.shift * rate) },
        { key::iq_offset_hz, pmt::from_double(seen.iq_band.center * iq_rate) },
        { key::iq_bandwidth_hz, pmt::from_double(seen.iq_band.width * iq_rate) },
        { key::iq_snr_db, decibels(seen.iq_band.snr) },
    };
    pmt::pmt_t metadata = pmt::make_dict();
    for (const auto& [name, value] : fields)
        metadata = pmt::dict_add(metadata, name, value);
    return pmt::cons(metadata, pmt::init_c32vector(seen.iq.size(), seen.iq.data()));
}

std::optional<std::pair<dsp::detection, tuning>> from_pdu(const pmt::pmt_t& pdu)
{
    const pmt::pmt_t metadata = pmt::car(pdu);
    if (!pmt::dict_has_key(metadata, key::iq_tuning_hz))
        return {};
    const auto field = [&](const pmt::pmt_t& name) { return pmt::dict_ref(metadata, name, pmt::PMT_NIL); };
    const auto real = [&](const pmt::pmt_t& name) { return pmt::to_double(field(name)); };
    const auto if_known = [&](const pmt::pmt_t& name) {
        return pmt::is_null(field(name)) ? std::nullopt : std::optional(real(name));
    };
    const auto ratio = [&](const pmt::pmt_t& name) { return static_cast<float>(std::pow(10, real(name) / 10)); };
    const auto share = [&](const pmt::pmt_t& name, double of) { return static_cast<float>(real(name) / of); };

    const double rate = real(key::input_rate);
    const double iq_rate = real(key::sample_rate);
    size_t count = 0;
    const dsp::sample* iq = pmt::c32vector_elements(pmt::cdr(pdu), count);
    const dsp::detection seen = {
        .id = pmt::to_long(field(key::id)),
        .final = pmt::to_bool(field(key::final)),
        .backdrop = pmt::to_bool(field(key::backdrop)),
        .score = static_cast<float>(real(key::score)),
        .sample_start = pmt::to_long(field(key::sample_start)),
        .sample_count = pmt::to_long(field(key::sample_count)),
        .occupied = { share(key::offset_hz, rate), share(key::bandwidth_hz, rate), ratio(key::snr_db) },
        .power = ratio(key::power_dbfs),
        .blocker = ratio(key::rival_dbfs),
        .iq = dsp::samples(iq, iq + count),
        .iq_start = pmt::to_long(field(key::iq_start)),
        .decimation = static_cast<int>(std::lround(rate / iq_rate)),
        .shift = real(key::iq_tuning_hz) / rate,
        .iq_band = { share(key::iq_offset_hz, iq_rate), share(key::iq_bandwidth_hz, iq_rate), ratio(key::iq_snr_db) },
    };
    return std::pair(seen, tuning{ rate, if_known(key::input_freq), if_known(key::radio_time), seen.sample_start,
                                   if_known(key::computer_time) });
}

} // namespace gr::modclass
