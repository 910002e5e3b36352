name: RS41
description: Vaisala's radiosonde
sources:
  - https://github.com/rs1729/RS/blob/03caaf679e/scan/dft_detect.c
bands_mhz: [[400, 406]]
modes:
  - modulation: 2FSK
    bandwidth_hz: [4000, 16000]
    symbol_rate_hz: [4800]
    sync:
      words: {frame header: "0x086D53884469481F"}
