name: DVB-S2
description: Satellite television and data
sources:
  - https://github.com/igorauad/gr-dvbs2rx/blob/0064e7ec12/lib/pl_defs.h
bands_mhz: [[950, 2150], [10400, 12750]]
modes:
  - modulation: QPSK
    also: [qam]
    bandwidth_hz: [30000, 100000000]
    symbol_rate_hz: measured
    steps_deg: [90, -90]
    sync:
      words:  # The start of frame in π/2-BPSK, and then the steps within each pair of the code that follows it.
        header without pilots: "0xF089B4 1 .1.0.0.1.1.1.0.1.1.0.0.0.0.0.1.1.1.1.0.0.1.0.0.1.0.1.0.1.0.0.1.1"
        header with pilots: "0xF089B4 1 .0.1.1.0.0.0.1.0.0.1.1.1.1.1.0.0.0.0.1.1.0.1.1.0.1.0.1.0.1.1.0.0"
