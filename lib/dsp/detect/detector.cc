#include "detector.h"

#include <utility>

namespace gr::modclass::dsp {

detector::stages::stages(const scales& sizes, bool whole, int64_t longest_wait)
    : dc(static_cast<int>(sizes.beat)), spectra(sizes), stream(sizes), proposals(spectra, sizes),
      selection(sizes, longest_wait), tracks(sizes), extracts(sizes, whole)
{
}

detector::detector(double sample_rate, bool whole, double wait_seconds, judge arbiter)
    : d_sizes(sample_rate), d_whole(whole), d_wait_seconds(std::min(wait_seconds, 1e3)), d_judge(std::move(arbiter))
{
}

void detector::restart(int64_t position, double sample_rate)
{
    d_sizes = scales(sample_rate);
    d_timeline.restart(position);
}

std::vector<detection> detector::push(sample_view chunk)
{
    std::vector<detection> news;
    const auto last_sound = std::find_if(chunk.rbegin(), chunk.rend(), [](sample value) { return value != sample(); });
    const int64_t zeros = last_sound - chunk.rbegin();
    if (last_sound != chunk.rend()) {
        take_held_zeros(news);
        take(chunk.first(chunk.size() - zeros), news);
        d_zeros = 0;
    }
    d_zeros += zeros;
    d_held_zeros += zeros;
    if (d_zeros > longest_padding())
        take_held_zeros(news);
    return news;
}

void detector::take_held_zeros(std::vector<detection>& news)
{
    take(samples(std::exchange(d_held_zeros, 0), sample()), news);
}

void detector::take(sample_view chunk, std::vector<detection>& news)
{
    while (!chunk.empty()) {
        backlog& input = (d_stages ? *d_stages : d_stages.emplace(d_sizes, d_whole, longest_wait())).input;
        const size_t count = std::min<size_t>(chunk.size(), d_sizes.slice - input.end() % d_sizes.slice);
        input.append(chunk.first(count));
        chunk = chunk.subspan(count);
        if (input.end() % d_sizes.slice == 0)
            advance(*d_stages, false, news);
    }
}

void detector::skip(int64_t count) { d_timeline.skip(taken(), count + std::exchange(d_held_zeros, 0)); }

std::vector<detection> detector::flush()
{
    std::vector<detection> news;
    const int64_t end = position();
    if (d_stages)
        advance(*d_stages, true, news);
    d_stages.reset();
    d_zeros = d_held_zeros = 0;
    d_timeline.restart(end);
    return news;
}

int64_t detector::settled() const { return d_timeline.in_stream(d_stages ? d_stages->settled : 0); }

void detector::advance(stages& all, bool last, std::vector<detection>& news)
{
    all.dc.remove_from(all.input.during({ all.spectra.now(), all.input.end() }));
    all.spectra.extend(all.input);
    const int64_t now = all.spectra.now();
    auto stored = std::async(d_sizes.launch(), [&] { all.stream.extend(all.input, last); });
    if (last || now % d_sizes.step == 0)
        search(all, last);
    stored.get();
    all.input.forget_before(std::min(all.spectra.needed_from(), all.stream.needed_from()));
    if (last || now % d_sizes.batch == 0)
        report(all, last, news);
}

void detector::search(stages& all, bool last)
{
    std::vector<seed> seeds = all.tracks.follow(all.spectra, d_judge, d_in_a_hurry);
    std::ranges::copy(all.proposals.seeds(all.spectra, last), std::back_inserter(seeds));
    all.selection.choose(seeds, all.spectra, d_judge, all.tracks, last);
}

void detector::report(stages& all, bool last, std::vector<detection>& news)
{
    const int64_t now = all.spectra.now();
    for (detection& seen : all.extracts.news_of(all.tracks.tracks(), all.stream, now, last, d_in_a_hurry))
        news.push_back(d_timeline.placed(std::move(seen)));
    const int64_t undecided = all.selection.undecided_from(now - d_sizes.step);
    all.settled = std::max({ undecided, now - longest_wait() - d_sizes.step, int64_t{ 0 } });
    d_timeline.forget(now - 4 * d_sizes.history);
}

} // namespace gr::modclass::dsp
