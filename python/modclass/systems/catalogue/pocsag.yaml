name: POCSAG
description: Paging
sources:
  - https://github.com/g4klx/MMDVMHost/blob/2a0364a6d4/POCSAGDefines.h
  - multimon-ng 1.2.0, for the three rates
bands_mhz: [[136, 174], [420, 470], [929, 932]]
modes:
  - modulation: 2FSK
    mistaken_for: [FM]
    bandwidth_hz: [5000, 30000]
    symbol_rate_hz: [512, 1200, 2400]
    sync:
      every_symbols: [544]
      words:
        sync codeword: "0x7CD215D8"
        pair of idle codewords: "0x7A89C197*2"
