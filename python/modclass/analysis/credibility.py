"""Which of the things that stand out of a real receiver's floor are transmissions.

The floor has ripples, humps and spurs that are as loud as a weak signal, and far commoner. So the fainter a thing
is, the more it must show for itself.
"""

from .. import modclass_python as native
from ..labels import CARRIER, NOISE
from .evidence import Evidence
from .measurements import symbol_rate
from .verdicts import Verdict

LINE_WIDTH = 0.005
"""Of the rate. Anything narrower is weighed against the noise in this much, as it shows on a waterfall."""
CLEAR_SNR = 10 ** (9 / 10)
LOUD_SNR = 10 ** (20 / 10)
PROBABLE = 0.7
WHOLE_BAND = 0.97
SPURIOUS_FREE = 10 ** (35 / 10)
"""Further under a strong signal than this, transmitters and receivers make things of their own."""


def is_credible(verdict: Verdict, evidence: Evidence, seen: native.Detection, on_backdrop: bool) -> bool:
    """`on_backdrop` is whether it lies within a wider signal that has been reported, and may be a part of that."""
    band = seen.occupied
    clarity = band.snr * min(band.width / LINE_WIDTH, 1)
    if verdict.likeliest == NOISE:
        return False
    if verdict.likeliest == "OFDM" and band.width > WHOLE_BAND and not (verdict.is_sure or seen.backdrop):
        return False  # A burst with no edge to show may be the noise of an overloaded receiver.
    if seen.backdrop:
        return (
            (verdict.is_sure or (verdict.confidence >= PROBABLE and band.snr >= 1))
            and verdict.label != CARRIER
            and not on_backdrop
        )
    if on_backdrop:
        return verdict.is_sure and clarity >= LOUD_SNR
    if seen.blocker > SPURIOUS_FREE * seen.power and verdict.confidence < PROBABLE and verdict.label != CARRIER:
        return False
    if abs(band.center) < LINE_WIDTH and band.width < 2 * LINE_WIDTH:  # The receiver's DC, and the noise around it.
        is_off_dc = abs(band.center) > band.width
        return (verdict.is_sure or clarity >= LOUD_SNR) and (verdict.likeliest != CARRIER or is_off_dc)
    if clarity >= CLEAR_SNR or verdict.label == CARRIER:
        return True
    # The order of a faint constellation cannot be told, but its clock still shows.
    is_linear = verdict.share_of("psk", "qam") >= PROBABLE and symbol_rate("QPSK", evidence.measured) is not None
    return band.snr >= 1 and (verdict.is_sure or is_linear)
