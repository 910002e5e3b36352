// A stand-in for librtlsdr, with one R820T dongle, to be preloaded under the real SoapyRTLSDR.
// Its faults: `unplug`, and `flood`, which delivers two seconds at once so that the driver's ring overflows.
#include "air.h"

#include <rtl-sdr.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

struct rtlsdr_dev {
    air outside;
    uint32_t frequency = 0;
    uint32_t rate = 0;
    std::atomic<bool> is_cancelled = false;
};

namespace {

int noted(rtlsdr_dev_t* dongle, const char* setting, double value)
{
    dongle->outside.note(setting, value);
    return 0;
}

std::vector<unsigned char> digitised(const air::samples& heard)
{
    std::vector<unsigned char> bytes;
    for (const auto& sample : heard)
        for (const float part : { sample.real(), sample.imag() })
            bytes.push_back(static_cast<unsigned char>(std::clamp(127.9F + 128 * part, 0.F, 255.F)));
    return bytes;
}

} // namespace

uint32_t rtlsdr_get_device_count() { return 1; }
const char* rtlsdr_get_device_name(uint32_t) { return "Stand-in"; }
int rtlsdr_get_index_by_serial(const char*) { return 0; }
rtlsdr_tuner rtlsdr_get_tuner_type(rtlsdr_dev_t*) { return RTLSDR_TUNER_R820T; }
uint32_t rtlsdr_get_center_freq(rtlsdr_dev_t* dongle) { return dongle->frequency; }
uint32_t rtlsdr_get_sample_rate(rtlsdr_dev_t* dongle) { return dongle->rate; }
int rtlsdr_get_freq_correction(rtlsdr_dev_t*) { return 0; }
int rtlsdr_get_tuner_gain(rtlsdr_dev_t*) { return 0; }
int rtlsdr_reset_buffer(rtlsdr_dev_t*) { return 0; }
int rtlsdr_set_freq_correction(rtlsdr_dev_t*, int) { return 0; }
int rtlsdr_set_direct_sampling(rtlsdr_dev_t* dongle, int mode) { return noted(dongle, "direct_sampling", mode); }
int rtlsdr_set_tuner_bandwidth(rtlsdr_dev_t* dongle, uint32_t hertz) { return noted(dongle, "bandwidth", hertz); }
int rtlsdr_set_tuner_gain(rtlsdr_dev_t* dongle, int tenths) { return noted(dongle, "gain", tenths / 10.0); }
int rtlsdr_set_tuner_gain_mode(rtlsdr_dev_t* dongle, int manual) { return noted(dongle, "automatic_gain", !manual); }
int rtlsdr_set_sample_rate(rtlsdr_dev_t* dongle, uint32_t rate) { return noted(dongle, "rate", dongle->rate = rate); }

int rtlsdr_get_device_usb_strings(uint32_t, char* maker, char* product, char* serial)
{
    for (char* text : { maker, product, serial })
        std::strcpy(text, "1");
    return 0;
}

int rtlsdr_open(rtlsdr_dev_t** dongle, uint32_t)
{
    *dongle = new rtlsdr_dev;
    return 0;
}

int rtlsdr_close(rtlsdr_dev_t* dongle)
{
    delete dongle;
    return 0;
}

int rtlsdr_get_tuner_gains(rtlsdr_dev_t*, int* tenths)
{
    if (tenths)
        std::ranges::copy(std::array{ 0, 496 }, tenths);
    return 2;
}

int rtlsdr_set_center_freq(rtlsdr_dev_t* dongle, uint32_t hertz)
{
    if (dongle->outside.fault() == "unplug")
        return -1;
    dongle->outside.tune(dongle->frequency = hertz);
    return 0;
}

int rtlsdr_read_async(rtlsdr_dev_t* dongle, rtlsdr_read_async_cb_t deliver, void* context, uint32_t, uint32_t length)
{
    air& outside = dongle->outside;
    outside.note("buffer_bytes", length);
    outside.start(dongle->rate);
    while (!dongle->is_cancelled && outside.fault() != "unplug") {
        const bool floods = outside.fault() == "flood";
        auto bytes = digitised(outside.receive(length / 2 * (floods ? 4 * dongle->rate / length : 1)));
        for (size_t first = 0; first < bytes.size(); first += length)
            deliver(&bytes[first], length, context);
        if (floods)
            outside.clear_fault();
    }
    return dongle->is_cancelled ? 0 : -1;
}

int rtlsdr_cancel_async(rtlsdr_dev_t* dongle)
{
    dongle->is_cancelled = true;
    return 0;
}
