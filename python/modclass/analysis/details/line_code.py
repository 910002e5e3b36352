"""How the pulses of OOK spell bits."""

from ...demodulation.line_codes import line_code_of
from ...demodulation.pulses import find_pulses
from ...signals import Details
from ...systems.reception import Reception

FEWEST_PULSES = 16
FASTEST = 0.6
"""In symbols for each sample. Shorter pulses cannot be timed."""


def line_code_details(reception: Reception, symbol_rate_hz: float) -> Details:
    if (rate := symbol_rate_hz / reception.rate) > FASTEST:
        return {}
    pulses = find_pulses(reception.iq, reception.band, rate, reception.center)
    return {"line_code": line_code_of(pulses)} if len(pulses) >= FEWEST_PULSES else {}
