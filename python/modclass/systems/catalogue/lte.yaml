name: LTE
description: Fourth-generation cellular downlink
sources:
  - https://github.com/srsran/srsRAN_4G/blob/07d2bc4fe8/lib/src/phy/sync/pss.c
bands_mhz: [[617, 960], [1427, 2690], [3400, 3800]]
modes:
  - modulation: OFDM
    mistaken_for: [CHIRP]  # An idle cell may show only this symbol, which is a kind of chirp.
    bandwidth_hz: [800000, 24000000]
    pilots:
      spacing_hz: 15000
      every_s: [0.005]
      zadoff_chu:
        length: 63
        roots: {primary sync 0: 25, primary sync 1: 29, primary sync 2: 34}
