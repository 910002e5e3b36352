name: NXDN
description: Narrowband digital voice, in channels of 6.25 or 12.5 kHz
sources:
  - https://github.com/g4klx/MMDVM/blob/615c705044/NXDNDefines.h
bands_mhz: [[136, 174], [380, 527], [764, 941]]
modes:
  - modulation: 4FSK
    bandwidth_hz: [2200, 16000]
    symbol_rate_hz: [2400, 4800]
    tones: [3, 2, 0, 1]
    sync:
      every_symbols: [192]
      words: {frame sync: "0xCDF59"}
