name: WSPR
description: Amateur propagation beacons, every two minutes
sources:
  - WSJT-X 2.6.1, the output of wsprcode
bands_mhz: [[0.13, 54], [144, 148]]
modes:
  - modulation: 4FSK
    bandwidth_hz: [3, 16]
    symbol_rate_hz: [1.46484]
    deviation_hz: 2.19727
    tones: [0, 1, 0, 1]  # The low bit of each symbol.
    sync:
      words: {sync vector: "0xC08E25E02502CD1A1AA92C6A2093B34705301AC6 00"}
