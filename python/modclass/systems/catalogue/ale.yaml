name: ALE
description: Second-generation automatic link establishment on shortwave
sources:
  - https://github.com/dB-SPL/ALELite/blob/51c1347119/SourceALE/ALEConstants.h
bands_mhz: [[2, 30]]
modes:
  - modulation: 8FSK
    bandwidth_hz: [1400, 3600]
    symbol_rate_hz: [125]
    deviation_hz: 875
    tones: [0, 1, 3, 2, 6, 7, 5, 4]
    repetition: {name: word of 49 bits, bits: 49, times: 3}
