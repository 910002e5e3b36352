name: FT8
description: Amateur weak-signal messages, every 15 s
sources:
  - WSJT-X 2.6.1, the output of ft8code
  - https://github.com/kgoba/ft8_lib/blob/26decf92f7/ft8/constants.h
bands_mhz: [[1.8, 54], [144, 148]]
modes:
  - modulation: 8FSK
    bandwidth_hz: [25, 110]
    symbol_rate_hz: [6.25]
    deviation_hz: 21.875
    sync:
      every_symbols: [93.75]
      words: {three Costas arrays: "3140652 .*29 3140652 .*29 3140652"}
