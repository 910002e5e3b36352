name: HFDL
description: Aircraft data link on shortwave
sources:
  - https://github.com/szpajder/dumphfdl/blob/07ae30e144/src/hfdl.c
bands_mhz: [[2.8, 22]]
modes:
  - modulation: BPSK
    mistaken_for: [qam]
    bandwidth_hz: [1500, 3600]
    symbol_rate_hz: [1800]
    steps_deg: [0, 180]
    sync:
      differential: true
      every_symbols: [127]
      words: {preamble: "0x5BBC745703D98939F208D536942C32F 111"}
