name: NAVTEX
description: Maritime warnings, and other text in SITOR-B
sources:
  - https://github.com/fventuri/navtex/blob/0948e42ba2/src/navtex_rx.cpp
bands_mhz: [[0.48, 0.53], [4.2, 4.22]]
modes:
  - modulation: 2FSK
    bandwidth_hz: [170, 700]
    symbol_rate_hz: [100]
    characters:
      name: characters with four marks in seven bits
      each: ".{7}"
      valid: "(0*1){4}0*"
      alignments: 7
