name: ACARS
description: Aircraft messages on VHF
sources:
  - https://github.com/TLeconte/acarsdec/blob/058eb01964/acars.c
bands_mhz: [[129, 137]]
modes:
  - modulation: MSK
    inside: AM
    mistaken_for: [CW]
    subcarrier_hz: 1800
    bandwidth_hz: [1, 16000]
    symbol_rate_hz: [2400]
    sync: &sync
      differential: true
      preamble: "0*24"
      words: {"+* SYN SYN SOH": "1 0xD554686880"}  # With odd parity, lowest bit first.
  - modulation: MSK  # A receiver's audio. Its long first tone can look like a carrier.
    mistaken_for: [psk, am]
    bandwidth_hz: [1800, 6000]
    symbol_rate_hz: [2400]
    sync: *sync
