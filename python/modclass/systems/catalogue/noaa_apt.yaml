name: NOAA APT
description: Analogue weather pictures from satellites
sources:
  - https://github.com/martinber/noaa-apt/blob/012d5ffc32/src/decode.rs
bands_mhz: [[137, 138]]
modes:
  - modulation: OOK  # The sync swings the subcarrier from black to white.
    inside: FM
    subcarrier_hz: 2400
    bandwidth_hz: [15000, 60000]
    symbol_rate_hz: [4160]
    sync:
      every_symbols: [2080]
      words: {line sync: "0011*7 0*8"}
