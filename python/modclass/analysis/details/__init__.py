"""The measurements that only one kind of signal has. Each is left out unless the samples show it clearly."""

from ...signals import Details
from ...systems.reception import Reception
from ..measurements import LINEAR, Reading
from .chirps import chirp_details
from .line_code import line_code_details
from .ofdm import ofdm_details
from .roll_off import roll_off_details


def details_of(reception: Reception, modulation: str, reading: Reading) -> Details:
    """Those of a digital signal that take samples to measure."""
    if modulation == "OFDM":
        return ofdm_details(reception)
    if modulation == "CHIRP":
        return chirp_details(reception, reading.sweep)
    if modulation == "OOK" and reading.symbol_rate:
        return line_code_details(reception, reading.symbol_rate)
    if reading.symbol_rate and (modulation in LINEAR or modulation == "OQPSK"):
        return roll_off_details(reception, reading.symbol_rate)
    return {}
