// The Soapy driver `mock`: like a HackRF it has large buffers and no clock or automatic gain; it has only two rates.
// Its faults: `no_start`; `overflow`, once; `error`, from every read; and `throw`, from every call on the stream.
#include "air.h"

#include <SoapySDR/Device.hpp>
#include <SoapySDR/Registry.hpp>

#include <algorithm>

namespace {

class mock : public SoapySDR::Device
{
public:
    size_t getNumChannels(int direction) const override { return direction == SOAPY_SDR_RX; }

    std::vector<double> listSampleRates(int, size_t) const override { return { 192e3, 384e3 }; }
    double getSampleRate(int, size_t) const override { return d_rate; }
    void setSampleRate(int, size_t, double rate) override { d_air.note("rate", d_rate = rate); }

    SoapySDR::Range getGainRange(int, size_t) const override { return { 0, 116 }; }
    void setGain(int, size_t, double gain) override { d_air.note("gain", gain); }

    SoapySDR::RangeList getFrequencyRange(int, size_t) const override { return { { 1e6, 6e9 } }; }
    double getFrequency(int, size_t) const override { return d_frequency; }
    void setFrequency(int, size_t, double hertz, const SoapySDR::Kwargs&) override { d_air.tune(d_frequency = hertz); }

    size_t getStreamMTU(SoapySDR::Stream*) const override { return buffer; }

    SoapySDR::Stream* setupStream(int, const std::string&, const std::vector<size_t>&, const SoapySDR::Kwargs&) override
    {
        if (d_air.fault() == "no_start")
            throw std::runtime_error("the interface is claimed");
        d_air.start(d_rate);
        return reinterpret_cast<SoapySDR::Stream*>(this);
    }

    int deactivateStream(SoapySDR::Stream*, int, long long) override
    {
        throw_if_asked();
        return 0;
    }

    int readStream(SoapySDR::Stream*, void* const* buffers, size_t count, int&, long long&, long) override
    {
        throw_if_asked();
        if (d_air.fault() == "error")
            return SOAPY_SDR_STREAM_ERROR;
        const bool overflows = d_air.fault() == "overflow";
        const air::samples heard = d_air.receive(std::min(count, buffer));
        if (overflows) {
            d_air.clear_fault();
            return SOAPY_SDR_OVERFLOW;
        }
        std::ranges::copy(heard, static_cast<std::complex<float>*>(buffers[0]));
        return static_cast<int>(heard.size());
    }

private:
    static constexpr size_t buffer = 65536;

    void throw_if_asked() const
    {
        if (d_air.fault() == "throw")
            throw std::runtime_error("LIBUSB_ERROR_NO_DEVICE");
    }

    air d_air;
    double d_rate = 0;
    double d_frequency = 0;
};

const SoapySDR::Registry registration(
    "mock", [](const SoapySDR::Kwargs& wanted) { return SoapySDR::KwargsList(wanted.count("driver")); },
    [](const SoapySDR::Kwargs&) -> SoapySDR::Device* { return new mock; }, SOAPY_SDR_ABI_VERSION);

} // namespace
