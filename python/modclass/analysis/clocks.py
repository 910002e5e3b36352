"""Finding the symbol clock in a signal's samples, once its modulation is known."""

import math
from collections.abc import Iterable, Iterator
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
MOST_EYES = 6
WIDE_OPEN = 0.8
OVERLAPS = (0.0, 0.15, 0.3)
"""Of each pulse onto its neighbours: from none to a Gaussian filter's at a BT of about 0.25."""


class Clock(NamedTuple):
    rate: float = 0
    evidence: float = 0
    error: float = 0
    """How far from the rate the truth may lie."""

    @classmethod
    def of(cls, line: native.Line, samples: int, width: float) -> "Clock":
        """From the best line that a search across `width` found."""
        evidence = min(line.strength - math.log(max(samples * width, 1)), MOST_EVIDENCE)
        return cls(line.frequency, evidence, 0.3 / samples + CRYSTAL_ERROR * line.frequency)

    def times(self, factor: float) -> "Clock":
        return Clock(self.rate * factor, self.evidence, self.error * factor)

    def agrees_with(self, other: "Clock") -> bool:
        return abs(self.rate - other.rate) <= self.error + other.error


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
    evidence, camp = max((sum(clock.evidence for clock in camp), camp) for camp in camps)
    middle = camp[len(camp) // 2]
    return Clock(middle.rate, evidence, middle.error)


def linear_clock(iq: Samples, band: native.Band, plain: Clock) -> Clock:
    """`plain` is the line in the envelope as it is. Whitening first hides the lines of patterns in the data.

    Those that are left lie below the clock, so the faster of the two is taken unless it is a harmonic.
    """
    white = Clock.of(native.linear_clock(iq, band), len(iq), band.width)
    if white.evidence < SIGNIFICANT or plain.evidence < SIGNIFICANT:
        return max(white, plain, key=lambda clock: clock.evidence)
    multiple = round(plain.rate / white.rate)
    return white if plain.rate < 1.05 * white.rate or plain.agrees_with(white.times(multiple)) else plain


class Fit(NamedTuple):
    """A clock that is tried, and the eye that it gives."""

    line: Clock
    eye: native.Eye

    @property
    def evidence(self) -> float:
        """Levels that are fitted to anything open the eye a little, and further the fewer the symbols."""
        of_eye = 1.5 * (self.eye.opening - 0.35) * math.sqrt(self.eye.transitions)
        return min(of_eye + max(self.line.evidence, 0) / 10, MOST_EVIDENCE) if of_eye > 0 else 0

    @property
    def clock(self) -> Clock:
        """What was tried may be a multiple of it. A stop bit and a half leaves a line only at twice the rate."""
        run = max(self.eye.shortest_run, 1)
        if abs(run - round(run)) < 0.2:
            return self.line._replace(evidence=self.evidence).times(1 / round(run))
        return Clock(self.line.rate / run, min(self.evidence, SIGNIFICANT), 0.05 * self.line.rate / run)

    def misses_symbols_of(self, other: "Fit") -> bool:
        """A repeating pattern opens the eye at slower clocks too."""
        return other.eye.transitions > 1.3 * self.eye.transitions and other.eye.opening > self.eye.opening - 0.12


class Keying:
    """The frequency of FSK or the envelope of OOK. Lines propose its clock, and the eye at each decides."""

    def __init__(self, iq: Samples, band: native.Band, levels: int, envelope: bool = False) -> None:
        self.waveform = native.KeyedWaveform(iq, band, envelope)
        self.samples, self.width, self.levels = len(iq), band.width, levels

    def lines(self, low: float, high: float) -> list[Clock]:
        return [Clock.of(line, self.samples, high - low) for line in self.waveform.clocks_between(low, high)]

    def fit(self, line: Clock, overlap: float = 0) -> Fit:
        return Fit(line, self.waveform.eye_at(line.rate, self.levels, overlap))

    def near(self, rate: float, reach: float = 0.01) -> Fit:
        return self.fit(self.lines(rate * (1 - reach), rate * (1 + reach))[0])

    def is_settled_by(self, fit: Fit) -> bool:
        """Whether its eye is plain, and the band has no room for a faster clock."""
        eye, rate = fit.eye, fit.line.rate
        fills_band = rate > 0.25 * self.width and 2 * eye.deviation + 1.4 * rate > self.width
        return eye.opening > WIDE_OPEN and fit.evidence >= CERTAIN and (fills_band or eye.opening > 0.97)

    def octaves(self) -> Iterator[Clock]:
        high = FASTEST * self.width
        while high * self.samples > 2 * FEWEST_SYMBOLS:
            yield from self.lines(high / 2, high)
            high /= 2

    def search(self, guesses: Iterable[Clock]) -> Fit | None:
        lines: list[Clock] = []
        for line in [*guesses, *sorted(self.octaves(), key=lambda line: (-line.evidence, -line.rate))]:
            if len(lines) < MOST_EYES and line.rate > 0 and not any(line.agrees_with(each) for each in lines):
                lines.append(line)
        for overlap in OVERLAPS if self.levels > 2 else OVERLAPS[:1]:
            fits = [fit for line in lines if (fit := self.fit(line, overlap)).evidence > 0]
            fits = [fit for fit in fits if fit.evidence >= SIGNIFICANT]
            if whole := [fit for fit in fits if not any(fit.misses_symbols_of(other) for other in fits)]:
                return max(whole, key=lambda fit: fit.eye.opening - 0.02 * math.log2(fit.line.rate))
        return None
