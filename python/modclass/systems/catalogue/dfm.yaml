name: DFM
description: Graw's radiosondes
sources:
  - https://github.com/rs1729/RS/blob/03caaf679e/scan/dft_detect.c
  - https://github.com/rs1729/RS/blob/2e770cee8b/dfm/dfm06.txt
bands_mhz: [[400, 406]]
modes:
  - modulation: 2FSK
    bandwidth_hz: [4000, 20000]
    symbol_rate_hz: [2500]
    sync:
      every_symbols: [560]
      words: {frame header: "0x9A995A55"}  # 0x45CF in Manchester code.
