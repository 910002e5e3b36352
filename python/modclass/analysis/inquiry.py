"""What is known of an emitter's system and details, and how often it is still asked."""

from ..signals import Details
from ..systems.search import Search

PATIENCE = 8
"""So many runs of samples are searched without a rest. A DMR call has a sync in one burst of six."""
LONGEST_REST = 61
"""In runs. It is prime, so as not to keep step with a frame."""
LONGEST_REST_SECONDS = 10


class Inquiry:
    """One that has failed often rests ever longer. One that has succeeded checks now and then who has the channel."""

    def __init__(self) -> None:
        self.search = Search()
        self.details: Details = {}
        self.modulation: str | None = None
        """That under which the details were measured."""
        self.asked = self.rested = 0
        self.asked_at = 0.0

    def wants(self, seconds: float) -> bool:
        """Whether a run that begins then is searched."""
        rest = LONGEST_REST if self.search.identity else min(max(self.asked - PATIENCE, 0) // 2, LONGEST_REST)
        if self.rested < rest and seconds < self.asked_at + LONGEST_REST_SECONDS:
            self.rested += 1
            return False
        self.asked, self.rested, self.asked_at = self.asked + 1, 0, seconds
        return True
