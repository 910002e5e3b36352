name: STANAG 4285
description: NATO's single-tone modem for shortwave
sources:
  - https://github.com/krippendorf/gr-digitalhf/blob/2192527212/python/physical_layer/STANAG_4285.py
bands_mhz: [[2, 30]]
modes:
  - modulation: 8PSK
    mistaken_for: [qam, OFDM]  # Fading smears its constellation.
    bandwidth_hz: [1800, 4000]
    symbol_rate_hz: [2400]
    steps_deg: [0, 180]
    sync:
      differential: true
      every_symbols: [256]
      words: {preamble: "0x59F1BA84B3E3750967C6"}
