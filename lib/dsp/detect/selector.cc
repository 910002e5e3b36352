#include "selector.h"

#include "claims.h"
#include "fit.h"

#include <cmath>
#include <map>

namespace gr::modclass::dsp {
namespace {

constexpr float probable = 0.75F;
constexpr float sure = 0.9F;
constexpr float certain = 0.97F;
constexpr double fewest_cycles = 40; // In less, nothing could be named.
constexpr float alike = 0.85F;

struct wait {
    double cycles; //!< From its start, and within the next two.
    double least_seconds;
    double most_seconds;
    double silent_cycles; //!< From its end, once that has been seen.
};
constexpr wait if_sure = { 400, 0.12, 3, 800 };
constexpr wait if_unsure = { 3000, 0.2, 15, 2000 };

//! Boxes by their centre, to find those like a new one.
class box_index
{
public:
    //! \return false, and adds nothing, if it holds one that is nearly the same.
    bool add(const box& place)
    {
        const passband near = passband{ center_of(place.band), center_of(place.band) }.widened(place.width() / 8);
        for (auto other = d_boxes.lower_bound(near.begin); other != d_boxes.end() && other->first < near.end; ++other)
            if (agreement(place.band, other->second.band) > alike && agreement(place.time, other->second.time) > alike)
                return false;
        d_boxes.emplace(center_of(place.band), place);
        return true;
    }

private:
    std::multimap<double, box> d_boxes;
};

//! How strongly a better box speaks against another; 1 suppresses it. One faint line does not hide the signal that it
//! lies in, but two signals show that the box around them is none.
float objection(const box& better, const box& other)
{
    const float of_better = covered(better.band, other.band) * covered(better.time, other.time);
    const float of_other = covered(other.band, better.band) * covered(other.time, better.time);
    const bool runs_through = covered(better.band, other.band) * covered(other.time, better.time) > 0.7F;
    if (of_other > 0.3F)
        return 1;
    return of_better > 0.3F || runs_through ? (better.power() > 0.1F * other.power() ? 1 : 0.5F) : 0;
}

} // namespace

selector::selector(const scales& sizes, int64_t longest_wait) : d_sizes(sizes), d_longest_wait(longest_wait) {}

int64_t selector::ripe_at(const candidate& waiting, const ladder& spectra) const
{
    const box& place = waiting.place;
    const wait& rule =
        waiting.score() >= sure || (waiting.is_line() && waiting.view.part >= sure) ? if_sure : if_unsure;
    const rung& scale = spectra.time_rung(place);
    const int64_t in_sight = scale.rows(0).begin == 0 ? d_sizes.history : scale.kept().size();
    // Samples must not be lost for waiting; but at high rates a narrow signal takes longer than that to resolve.
    const bool is_unresolved = !d_sizes.overlapped && place.width() * d_sizes.finest < 20;
    const int64_t most = is_unresolved ? d_sizes.samples_in(1) : std::min(in_sight, d_sizes.history / 2) - d_sizes.step;
    const int64_t limit =
        waiting.first_seen + std::min({ most, d_longest_wait, d_sizes.samples_in(rule.most_seconds) });
    const int64_t pause = place.samples_in(waiting.view.hang) + int64_t{ 2 } * scale.bins();
    if (waiting.judged_at > place.time.end + pause)
        return std::min(limit, place.time.end + std::max(place.samples_in(rule.silent_cycles), pause));
    return std::min(limit, waiting.first_seen +
                               std::max(place.samples_in(rule.cycles), d_sizes.samples_in(rule.least_seconds)));
}

bool selector::is_overruled(const candidate& waiting, const std::vector<candidate>& better, const tracker& tracks)
{
    // Where the judge is only sure that it lies on a signal, that signal may be one nearby that has a track.
    const auto is_its_signal = [&](const track& known) {
        // Beside that signal, only what is far fainter can be a part of it.
        const double reach = known.mean_power() > 20 * waiting.place.power() ? 2 : 0.5;
        return !known.backdrop && known.mean_power() > waiting.place.power() &&
               covered(waiting.place.time, known.claim().time) > 0.3F &&
               covered(waiting.place.band, known.place.band.widened(reach * known.place.width())) > 0.5F;
    };
    if (waiting.score() < 0.5F && std::ranges::any_of(tracks.tracks(), is_its_signal))
        return true;
    float against = 0;
    for (const candidate& winner : better)
        against += winner.is_backdrop() == waiting.is_backdrop() ? objection(winner.place, waiting.place) : 0;
    // One track may grow into it, which is for the tracker to say. Two cannot.
    float of_tracks = 0;
    for (const track& known : tracks.tracks())
        if (!known.backdrop && !waiting.is_backdrop() && !known.is_voice() && known.score > waiting.score())
            of_tracks += std::min(objection(known.place, waiting.place), 0.5F);
    return std::max(against, of_tracks) >= 1;
}

//! A voice may follow a bare carrier that is still waiting, as lines do for long. The two are one transmission.
int64_t selector::start_of(const candidate& winner, const ladder& spectra) const
{
    const box& place = winner.place;
    int64_t start = place.time.end;
    for (const candidate& other : d_waiting) {
        box line = other.place;
        const bool leads_to_it = line.time.end + line.time.size() / 8 >= std::min(place.time.begin, other.judged_at);
        const bool is_as_strong = line.power() < 2 * place.power() && place.power() < 2 * line.power();
        if (other.is_eligible() && leads_to_it && is_as_strong && 8 * line.width() < place.width() &&
            place.band.contains(center_of(line.band))) {
            sharpen_edge(spectra, line, true);
            start = std::min(start, line.time.begin);
        }
    }
    return start;
}

void selector::reconsider(const ladder& spectra, judge& arbiter, bool last)
{
    const int64_t now = spectra.now();
    box_index known;
    std::erase_if(d_waiting, [&](candidate& waiting) {
        const int64_t age = waiting.judged_at - waiting.first_seen;
        const bool is_due = waiting.judged_at < ripe_at(waiting, spectra) && ripe_at(waiting, spectra) <= now;
        if (!last && !is_due && now < waiting.judged_at + age)
            return false;
        if (!fit(spectra, waiting.place) || !known.add(waiting.place))
            return true;
        waiting.view = arbiter(spectra, waiting.place);
        waiting.judged_at = now;
        return !waiting.has_hope();
    });
}

void selector::add(const std::vector<box>& seeds, const ladder& spectra, judge& arbiter, const tracker& tracks)
{
    box_index known;
    for (const candidate& waiting : d_waiting)
        known.add(waiting.place);
    const int64_t now = spectra.now();
    claims claimed;
    const auto claim = [&](const candidate& each) {
        if (each.view.whole >= probable)
            claimed.add(each.place, each.view.whole >= certain && each.is_whole_burst());
    };
    for (const candidate& waiting : d_waiting)
        claim(waiting);
    for (const track& each : tracks.tracks())
        if (!each.backdrop && each.score >= probable)
            claimed.add(each.claim(), each.is_settled());
    // A bare line holds few cycles however long it lasts.
    const auto holds_enough = [&](const box& place) {
        return place.cycles() >= (place.time.size() < std::min<int64_t>(d_sizes.beat, now / 4) ? fewest_cycles : 6);
    };
    for (box place : seeds) {
        // The judge cannot see into a box at a finer scale than its own, so what a sweep finds there has a hearing.
        const bool is_from_sweep = place.off == 0;
        const auto is_explained = [&] { return claimed.explain(place, is_from_sweep) || tracks.explains(place); };
        if (is_explained() || !fit(spectra, place) || !holds_enough(place) || !known.add(place) || is_explained())
            continue;
        const candidate fresh = { place, arbiter(spectra, place), place.time.begin, spectra.now() };
        if (fresh.has_hope())
            d_waiting.push_back(fresh);
        claim(fresh);
    }
}

void selector::choose(const std::vector<box>& seeds, const ladder& spectra, judge& arbiter, tracker& tracks, bool last)
{
    const int64_t now = spectra.now();
    reconsider(spectra, arbiter, last);
    add(seeds, spectra, arbiter, tracks);
    // A signal has many stretches, and the judge will overrate one of them. So length counts for a little too.
    std::ranges::stable_sort(d_waiting, std::greater{}, [&](const candidate& each) {
        return each.score() + 0.1F * std::log10(static_cast<float>(std::min(each.place.time.size(), d_sizes.window)));
    });

    std::vector<candidate> winners;
    std::vector<candidate> still_waiting;
    for (const candidate& each : d_waiting) {
        if (tracks.explains(each.place, each.is_backdrop()))
            continue;
        const int64_t ripe = ripe_at(each, spectra);
        bool is_decided = last || (ripe <= now && each.judged_at == now);
        if (each.is_eligible() && is_overruled(each, winners, tracks)) {
            is_decided = last || now - ripe > 4 * (ripe - each.first_seen); // What overrules it may yet fail.
        } else if (each.is_eligible()) {
            winners.push_back(each);
            if (is_decided)
                tracks.admit(spectra, arbiter, each.place, each.view, each.is_backdrop(), start_of(each, spectra));
        }
        if (!is_decided)
            still_waiting.push_back(each);
    }
    d_waiting = std::move(still_waiting);
}

int64_t selector::undecided_from(int64_t now) const
{
    for (const candidate& waiting : d_waiting)
        now = waiting.is_eligible() ? std::min(now, waiting.first_seen) : now;
    return now;
}

} // namespace gr::modclass::dsp
