name: VDL2
description: VHF data link mode 2, for aircraft
sources:
  - https://github.com/szpajder/dumpvdl2/blob/0dc44b36fe/src/demod.c
bands_mhz: [[136, 137]]
modes:
  - modulation: 8PSK
    mistaken_for: [qam]
    bandwidth_hz: [9000, 26000]
    symbol_rate_hz: [10500]
    steps_deg: [0, 45, 90, 135, 180, 225, 270, 315]
    sync:
      differential: true
      words: {preamble: "0351120454631650"}
