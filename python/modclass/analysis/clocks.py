"""Finding the symbol clock in a signal's samples, once its modulation is known."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import modclass_python as native
from ..common.arrays import Samples

SIGNIFICANT = 3.7
"""A line's strength is the logarithm of how unlikely it is in noise. This much over the noise's best is 1 in 40."""
CERTAIN = 7.0
MOST_EVIDENCE = 20.0
CRYSTAL_ERROR = 0.001
FASTEST = 1.5
"""The symbol rate of FSK over its bandwidth."""
FEWEST_SYMBOLS = 10
LEAST_EVIDENCE = -1.0
MOST_EYES = 12
CLEAN_SNR = 30
"""Over this ratio, the skirts of the band hold more signal than noise."""
WIDE_OPEN = 0.8
OVERLAPS = (0.15, 0.3)
"""Of each pulse onto its neighbours: a Gaussian filter's at a BT of about 0.4 and 0.25."""


class Clock(NamedTuple):
    rate: float = 0
    evidence: float = 0
    error: float = 0
    """How far from the rate the truth may lie."""

    @classmethod
    def of(cls, line: native.Line, samples: int, width: float, steepness: float = 0) -> "Clock":
        """From the best line that a search across `width` found. Among few bins, a steep floor looks like a line."""
        bins = max(samples * width, 1)
        evidence = line.strength - math.log(bins) - steepness / bins
        return cls(line.frequency, evidence, 0.3 / samples + CRYSTAL_ERROR * line.frequency)

    def times(self, factor: float) -> "Clock":
        return Clock(self.rate * factor, self.evidence, self.error * factor)

    def agrees_with(self, other: "Clock") -> bool:
        return abs(self.rate - other.rate) <= self.error + other.error

    def is_harmonic_of(self, other: "Clock") -> bool:
        multiple = round(self.rate / other.rate) if other.rate else 0
        return multiple > 1 and self.agrees_with(other.times(multiple))


def strongest_camp(clocks: Iterable[Clock]) -> Clock:
    """The rate with the most evidence. Lines too faint to trust alone count where they coincide.

    A tie goes to the higher rate, since a pattern in the data makes lines below the true one.
    """
    camps: list[list[Clock]] = []
    for clock in sorted(clock for clock in clocks if clock.evidence > 0 < clock.rate):
        if camps and clock.agrees_with(camps[-1][-1]):
            camps[-1].append(clock)
        else:
            camps.append([clock])
    if not camps:
        return Clock()
    evidence, camp = max((sum(min(clock.evidence, MOST_EVIDENCE) for clock in camp), camp) for camp in camps)
    middle = camp[len(camp) // 2]
    return Clock(middle.rate, max(evidence, middle.evidence), middle.error)


def likelier(plain: Clock, white: Clock, width: float) -> Clock:
    """Of the lines in a linear signal as it is, and after whitening, which hides most patterns in its data.

    Those that are left lie mostly below the clock, so the faster is taken unless it is a harmonic or far fainter.
    """
    if plain.is_harmonic_of(white) and white.evidence > 0:
        return white._replace(evidence=max(white.evidence, min(plain.evidence, CERTAIN)))
    if white.evidence < SIGNIFICANT or plain.evidence < CERTAIN:
        return white if white.evidence >= min(plain.evidence, SIGNIFICANT) else plain
    is_clearer = plain.evidence > 2 * white.evidence and plain.rate > 0.45 * width and not white.is_harmonic_of(plain)
    return plain if is_clearer or plain.rate > 1.05 * white.rate else white


class Fit(NamedTuple):
    """A clock that is tried, and the eye that it gives."""

    line: Clock
    eye: native.Eye

    @property
    def evidence(self) -> float:
        """Levels that are fitted to anything open the eye a little, and further the fewer the symbols."""
        of_eye = 1.5 * (self.eye.opening - 0.35) * math.sqrt(self.eye.transitions)
        return of_eye + min(max(self.line.evidence, 0), MOST_EVIDENCE) / 10 if of_eye > 0 else 0

    @property
    def clock(self) -> Clock:
        """What was tried may be a multiple of it. A stop bit and a half leaves a line only at twice the rate."""
        run = max(self.eye.shortest_run, 1)
        if abs(run - round(run)) < 0.2:
            return self.line._replace(evidence=self.evidence).times(1 / round(run))
        return Clock(self.line.rate / run, min(self.evidence, SIGNIFICANT), 0.05 * self.line.rate / run)

    def yields_to(self, other: "Fit") -> bool:
        """A repeating pattern opens the eye at slower clocks too, and any signal does at multiples of its own."""
        share, lead = other.eye.transitions / self.eye.transitions, self.eye.opening - other.eye.opening
        if share > 1.3:  # Symbols that are averaged together lie further in.
            return lead < (0.25 if other.eye.deviation > 1.15 * self.eye.deviation else 0.03)
        return share > 0.8 and lead < 0.12 and self.line.is_harmonic_of(other.line)


class Keying:
    """The frequency of FSK or the envelope of OOK. Lines propose its clock, and the eye at each decides."""

    def __init__(self, iq: Samples, band: native.Band, levels: int, envelope: bool = False) -> None:
        passband = native.Band(band.center, band.width * (1.25 if band.snr > CLEAN_SNR else 1), band.snr)
        self.waveform = native.KeyedWaveform(iq, passband, envelope)
        self.samples, self.width, self.levels = len(iq), band.width, levels

    def lines(self, low: float, high: float, parts: int, order: int = 1) -> list[Clock]:
        lines = self.waveform.clocks_between(low, high, parts, order)
        return [Clock.of(line, self.samples, high - low) for line in lines]

    def fit(self, line: Clock, overlap: float = 0) -> Fit:
        return Fit(line, self.waveform.eye_at(line.rate, self.levels, overlap))

    def near(self, rate: float, reach: float = 0.01) -> Fit:
        lines = self.lines(rate * (1 - reach), rate * (1 + reach), 1)
        return self.fit(lines[-1] if lines else Clock(rate))

    def share_of_band(self, fit: Fit) -> float:
        """How much of it such keying would fill, after Carson."""
        return (2 * fit.eye.deviation + 1.4 * fit.line.rate) / self.width

    def is_settled_by(self, fit: Fit) -> bool:
        """Whether its eye is plain, and the band has no room for a faster clock."""
        enough = WIDE_OPEN if fit.line.rate > 0.4 * self.width else 0.95  # Slow symbols stand far over the noise.
        is_plain = fit.eye.opening > enough and abs(fit.eye.overlap) < 0.3 and fit.evidence >= CERTAIN
        return is_plain and self.share_of_band(fit) > 0.85

    def opened(self, fit: Fit) -> Fit:
        """Where pulses overlap, a first guess that ignores it may settle on too few levels."""
        if fit.eye.opening > (WIDE_OPEN if self.levels == 2 else 0.9):
            return fit
        return max([fit, *(self.fit(fit.line, overlap) for overlap in OVERLAPS)], key=lambda each: each.eye.opening)

    def candidates(self, guesses: Iterable[Clock], order: int) -> list[Clock]:
        """The best line of each octave comes before the second best of any. Faint ones come last."""
        ranked, high = [], FASTEST * self.width
        while high * self.samples > 2 * FEWEST_SYMBOLS:
            octave = sorted(self.lines(high / 2, high, 3, order), key=lambda line: -line.evidence)
            ranked += [(line.evidence < SIGNIFICANT, rank, -line.evidence, line) for rank, line in enumerate(octave)]
            high /= 2
        lines: list[Clock] = []
        for line in [*guesses, *(line for *_, line in sorted(ranked))]:
            if line.evidence > LEAST_EVIDENCE and line.rate > 0 and not any(map(line.agrees_with, lines)):
                lines.append(line)
        return lines[:MOST_EYES]

    def best_fit(self, guess: Clock, expected: Sequence[Clock]) -> Fit | None:
        """The search is spared where the guess holds, or the likeliest of the clocks that earlier readings found."""
        guesses, is_expected = [guess], any(map(guess.agrees_with, expected))
        if guess.evidence > 0:
            fit = self.fit(guess)
            if self.is_settled_by(fit) or (is_expected and (fit := self.opened(fit)).evidence >= CERTAIN):
                return self.opened(fit)
        if expected and not is_expected:
            fit = self.near(expected[0].rate)
            if fit.eye.opening > WIDE_OPEN and fit.evidence >= SIGNIFICANT:
                return self.opened(fit)
            guesses.append(fit.line)
        fits = [self.fit(line) for line in self.candidates(guesses, 1)]
        if not ((found := best_of(fits)) and self.share_of_band(found) > 0.5):
            found = best_of(fits + [self.opened(self.fit(line)) for line in self.candidates(guesses, 3)])
        return self.opened(found) if found and self.share_of_band(found) > 0.2 else None


def best_of(fits: list[Fit]) -> Fit | None:
    """A wrong clock blurs the symbols together, which narrows the eye or makes the pulses overlap."""
    fits = [fit for fit in fits if fit.evidence >= SIGNIFICANT and fit.eye.deviation > 0]
    return max(
        (fit for fit in fits if not any(map(fit.yields_to, fits))),
        key=lambda fit: fit.eye.opening - 0.2 * abs(fit.eye.overlap) - 0.02 * math.log(fit.line.rate),
        default=None,
    )
