"""How unlikely a finding is in a signal with random content. A strength is minus the logarithm of that chance."""

import math
from functools import lru_cache

FALSE_MATCH = 1e-8
"""A system is confirmed where one search of a random signal would find as much less often than this."""
CONFIRMING = -math.log(FALSE_MATCH)


@lru_cache(maxsize=4096)
def binomial_strength(successes: int, trials: int, chance: float) -> float:
    """Of so many successes or more. A geometric series bounds the tail."""
    ratio = (trials - successes) * chance / ((successes + 1) * (1 - chance)) if chance < 1 else 1
    if ratio >= 1:
        return 0
    ways = math.lgamma(trials + 1) - math.lgamma(successes + 1) - math.lgamma(trials - successes + 1)
    exactly = ways + successes * math.log(chance) + (trials - successes) * math.log1p(-chance)
    return max(math.log1p(-ratio) - exactly, 0)


def correlation_strength(share: float, values: int) -> float:
    """Of a known sequence that accounts for this share of the energy in so many complex Gaussian values."""
    return -(values - 1) * math.log1p(-min(share, 0.999))


def joint_strength(total: float, findings: int) -> float:
    """Of independent findings whose strengths add up to a total, by Fisher's method."""
    if total <= 0:
        return 0
    return total - math.log(sum(total**order / math.factorial(order) for order in range(findings)))
