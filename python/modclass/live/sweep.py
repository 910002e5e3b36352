"""Where a radio is tuned, and for how long."""

import math
from dataclasses import dataclass

from ..errors import RadioError

MOST_STEPS = 100_000


@dataclass(frozen=True)
class Sweep:
    """The frequencies to listen to in turn. A signal is reported from the one that it is nearest to."""

    centres: tuple[float, ...] = ()
    reach: float = math.inf
    dwell: float = math.inf
    """Seconds at each, once the tuner has settled."""

    @classmethod
    def over(cls, low: float, high: float, longest_step: float, dwell: float) -> "Sweep":
        if high - low > MOST_STEPS * longest_step:
            raise RadioError(f"a scan has at most {MOST_STEPS} steps, and each is at most {longest_step:.10g} Hz")
        count = max(math.ceil((high - low) / longest_step), 1)
        step = (high - low) / count or longest_step
        centres = tuple((low + high) / 2 + (index - (count - 1) / 2) * step for index in range(count))
        return cls(centres, step / 2, dwell if count > 1 else math.inf)

    @property
    def is_scan(self) -> bool:
        return len(self.centres) > 1
