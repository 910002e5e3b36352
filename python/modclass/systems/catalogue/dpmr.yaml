name: dPMR
description: Digital private mobile radio, in channels of 6.25 kHz
sources:
  - https://github.com/f4exb/dsdcc/blob/5895037dea/dsd_sync.cpp
bands_mhz: [[136, 174], [380, 527]]
modes:
  - modulation: 4FSK
    bandwidth_hz: [2200, 8000]
    symbol_rate_hz: [2400]
    tones: [3, 2, 0, 1]
    sync:
      every_symbols: [384]
      words:
        header sync: "0x57FF5F75D577"
        superframe sync: "0x5FF77D"
