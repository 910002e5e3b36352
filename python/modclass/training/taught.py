"""What is known of a taught class apart from the network: the modulation that it uses, and its scale."""

from collections.abc import Sequence
from functools import reduce

from ..analysis.evidence import Evidence, Excerpt, examine
from ..analysis.reports import Finding, Place, report
from ..analysis.verdicts import SURE_FAMILY, decide
from ..labels import NOISE
from ..model import Model
from ..model.card import Taught
from .annotations import Annotated
from .variations import as_recorded

MOST_SOURCES = 40
RATE_MARGIN = 1.04
WIDTH_MARGIN = 1.4


def limits_of(values: Sequence[float | None], margin: float) -> tuple[float, float] | None:
    """Within a margin of their median, if two or more, and three in four, lie there. Otherwise it has no one value."""
    known = sorted(value for value in values if value)
    if len(known) < 2:
        return None
    low, high = (float(f"{known[len(known) // 2] * factor:.4g}") for factor in (1 / margin, margin))
    inside = [value for value in known if low <= value <= high]
    return (low, high) if len(inside) >= max(2, 0.75 * len(known)) and inside[-1] < margin * inside[0] else None


def taught_from(base: Model, sources: Sequence[Annotated]) -> Taught | None:
    """None unless the model that has not been taught it is sure of its family."""
    sources = sources[:: -(-len(sources) // MOST_SOURCES)]
    heard = [
        (source, seen, evidence)
        for source in sources
        if (seen := as_recorded(source)) and (evidence := examine(base, [Excerpt.of(seen)])[0])
    ]
    if not heard:
        return None
    verdict = decide(reduce(Evidence.joined, (evidence for *_, evidence in heard)).probabilities, base.card)
    modulation, family = verdict.modulation, verdict.family
    if not (modulation and family) or modulation == NOISE or verdict.share_of(family) < SURE_FAMILY:
        return None
    signals = [
        report(Finding(verdict, evidence.measured, seen.occupied), Place(0, 0, 0, source.tuning))
        for source, seen, evidence in heard
        if source.tuning.sample_rate
    ]
    rates = [signal.symbol_rate_hz for signal in signals]
    rate_limits = limits_of(rates, RATE_MARGIN)
    has_many_rates = not rate_limits and sum(map(bool, rates)) > 1
    width_limits = None if has_many_rates else limits_of([signal.bandwidth_hz for signal in signals], WIDTH_MARGIN)
    return Taught(modulation, rate_limits, width_limits)
