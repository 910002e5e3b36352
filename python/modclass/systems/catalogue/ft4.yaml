name: FT4
description: Amateur weak-signal messages, every 7.5 s
sources:
  - WSJT-X 2.6.1, the output of ft4code
bands_mhz: [[3.5, 54], [144, 148]]
modes:
  - modulation: 4FSK
    bandwidth_hz: [50, 180]
    symbol_rate_hz: [20.8333]
    deviation_hz: 31.25
    sync:
      every_symbols: [156.25]
      words: {four Costas arrays: "0 0132 .*29 1023 .*29 2310 .*29 3201"}  # It ramps up on tone 0.
