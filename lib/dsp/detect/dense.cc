#include "dense.h"

#include "lanes.h"

#include <array>
#include <cstring>

namespace gr::modclass::dsp {
namespace {

constexpr size_t registers = 4; // Of sums, for the even outputs and again for the odd.
constexpr size_t panel = 2 * registers * lane_count;

MODCLASS_VECTORISED void multiply(real_view in, std::span<const int> live, const bfloat* weights, std::span<float> out)
{
    using floats = float __attribute__((vector_size(sizeof(lanes))));
    using pairs = uint32_t __attribute__((vector_size(sizeof(lanes))));
    std::array<floats, registers> even{};
    std::array<floats, registers> odd{};
    for (const size_t k : live) {
#pragma GCC unroll 4
        for (size_t n = 0; n < registers; ++n) {
            pairs both;
            std::memcpy(&both, weights + k * panel + 2 * n * lane_count, sizeof(both));
            even[n] += in[k] * std::bit_cast<floats>(both << 16);
            odd[n] += in[k] * std::bit_cast<floats>(both & 0xFFFF0000);
        }
    }
    const auto sums = std::bit_cast<std::array<float, panel>>(std::array{ even, odd });
    for (size_t n = 0; n < out.size(); ++n)
        out[n] += sums[n % 2 * panel / 2 + n / 2];
}

} // namespace

dense::dense(real_view values, int outputs) : d_biases(values.end() - outputs, values.end())
{
    const size_t inputs = values.size() / outputs - 1;
    d_weights.assign((outputs + panel - 1) / panel * panel * inputs, bfloat{});
    for (size_t k = 0; k < inputs; ++k)
        for (size_t n = 0; n < d_biases.size(); ++n)
            d_weights[(n / panel * inputs + k) * panel + n % panel] = bfloat::of(values[k * outputs + n]);
}

reals dense::operator()(real_view in) const
{
    std::vector<int> live(in.size()); // The many inputs that are 0 cost nothing.
    size_t count = 0;
    for (int k = 0; k < length(in); ++k) {
        live[count] = k;
        count += in[k] != 0 ? 1 : 0;
    }
    reals out = d_biases;
    for (size_t first = 0; first < out.size(); first += panel)
        multiply(in, { live.data(), count }, &d_weights[first * in.size()],
                 std::span(out).subspan(first, std::min(panel, out.size() - first)));
    return out;
}

} // namespace gr::modclass::dsp
