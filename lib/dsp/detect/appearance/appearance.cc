#include "appearance.h"

#include "portrait.h"

#include <stdexcept>
#include <string>

namespace gr::modclass::dsp {
namespace {

void add_geometry(portrait& of)
{
    const double width = of.place.width();
    const period window = of.spectra.window_for(of.place);
    of.add_log(width, 2e-3, 1);
    of.add_log(width / of.spectra.sizes().line_band, 1e-3, 1);
    of.add(static_cast<float>(width));
    of.add_log(of.place.cycles(), 1, 2e4);
    of.add_log(width * of.shape.bins(), 1, 64);
    of.add_log(width * of.time.bins(), 1, 64);
    of.add_log(of.shape.looks(of.place.time), 1, 1000);
    of.add(of.shape.row_length(0) < of.shape.bins() ? 1 : 0);
    of.add_log(std::abs(center_of(of.place.band)) / width, 0.03, 10);
    of.add_log(std::abs(center_of(of.place.band)), 1e-3, 0.5);
    of.add_log((0.5 - std::abs(center_of(of.place.band))) / width - 0.5, 0.03, 3);
    of.add_log(static_cast<double>(of.place.time.begin - window.begin) * width, 3, 6000);
    of.add_log(static_cast<double>(window.end - of.place.time.end) * width, 3, 6000);
    of.add(covered(window, of.place.time));
    of.add_level(of.place.off);
}

} // namespace

reals appearance(const ladder& spectra, const box& place)
{
    portrait of(spectra, place);
    of.numbers.reserve(appearance_size);
    add_geometry(of);
    add_shape(of);
    add_detail(of);
    add_course(of);
    add_flutter(of);
    add_rhythms(of, add_surroundings(of));
    add_tones(of);
    if (length(of.numbers) != appearance_size)
        throw std::logic_error("an appearance holds " + std::to_string(of.numbers.size()) + " numbers");
    return std::move(of.numbers);
}

} // namespace gr::modclass::dsp
