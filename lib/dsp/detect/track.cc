#include "track.h"

#include <utility>

namespace gr::modclass::dsp {

void track::add(float density, double width)
{
    const auto count = static_cast<double>(place.time.end - std::exchange(measured, place.time.end));
    sums.samples += count;
    sums.energy += count * std::max(density - noise, 0.0F) * width;
    sums.noise += count * noise;
    sums.center += count * center_of(place.band);
}

box track::claim() const
{
    box held = place;
    held.time = { place.time.begin - place.samples_in(8),
                  place.time.end + place.samples_in(8) + (has_ended ? 0 : place.gap) };
    return held;
}

} // namespace gr::modclass::dsp
