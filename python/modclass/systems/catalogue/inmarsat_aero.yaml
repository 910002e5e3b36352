name: Inmarsat Aero
description: Aircraft messages by satellite
sources:
  - https://github.com/jontio/JAERO/blob/012789d6b0/JAERO/aerol.cpp
bands_mhz: [[1545, 1556], [3600, 3700]]
modes:
  - modulation: OQPSK
    bandwidth_hz: [5000, 14000]
    symbol_rate_hz: [5250]
    sync:
      differential: true
      every_symbols: [5250]
      words: {unique word: "0xFC0333CCFCC0C30F"}  # 0xE15AE893 on each rail.
  - modulation: MSK
    also: [psk]
    bandwidth_hz: &width [500, 3600]
    symbol_rate_hz: [600, 1200]
    sync:
      every_symbols: [1200]
      words: {unique word: "0xE15AE893"}
  - &burst  # An aircraft's burst has it only once, after a preamble that may end on either tone.
    modulation: MSK
    also: [psk]
    bandwidth_hz: *width
    symbol_rate_hz: [600, 1200]
    sync: {preamble: "10*12", words: &word {unique word of a burst: "0xE15AE893"}}
  - {<<: *burst, sync: {preamble: "01*12", words: *word}}
