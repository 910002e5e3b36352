#include "claims.h"

#include <cmath>

namespace gr::modclass::dsp {
namespace {

constexpr float speckle = 5; // How far over its mean a short look at a signal's spectrum may rise.
constexpr double unresolved = 16;

} // namespace

void claims::add(const box& place, bool is_settled)
{
    d_claims[std::ilogb(place.width())].emplace(place.band.begin, claim{ place, is_settled });
}

bool claims::explain(const box& place, bool doubting) const
{
    float of_wider = 0;    // The density that signals around it put in it,
    float of_narrower = 0; // and the power of those within it.
    for (const auto& [octave, alike] : d_claims) {
        const auto end = alike.upper_bound(place.band.end);
        for (auto each = alike.lower_bound(place.band.begin - std::ldexp(2.0, octave)); each != end; ++each) {
            const auto& [known, is_settled] = each->second;
            const float meanwhile = covered(place.time, known.time);
            if (3 * place.width() < known.width() && known.band.contains(center_of(place.band))) {
                if (doubting && !is_settled && meanwhile > 0.7F && unresolved * place.width() < known.width())
                    continue;
                if (meanwhile > 0.7F && place.power() < speckle * known.power())
                    return true;
                of_wider += meanwhile * (known.on - known.off);
            } else if (is_settled) {
                of_narrower += meanwhile * covered(known.band, place.band) * known.power();
            }
        }
    }
    return speckle * of_wider > place.on - place.off || of_narrower > 0.6F * place.power();
}

} // namespace gr::modclass::dsp
