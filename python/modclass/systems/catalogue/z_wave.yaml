name: Z-Wave
description: Home automation, ITU-T G.9959
sources:
  - https://github.com/heliflieger/a-culfw/blob/056067fcd5/culfw/clib/rf_zwave.c
bands_mhz: [[864, 870], [908, 927]]
modes:
  - modulation: 2FSK
    bandwidth_hz: [35000, 140000]
    symbol_rate_hz: [19200]  # 9600 bit/s in Manchester code.
    frame:
      name: frame
      preamble: "0x66666666"
      start: "0xAA55"
      codes: ["01", "10"]
      bytes: [9, 64]
      length_at: 7
      crc: &parity {bits: 8, polynomial: 0x01, initial: 0xFF}
  - modulation: 2FSK
    bandwidth_hz: [45000, 160000]
    symbol_rate_hz: [40000]
    frame: {name: frame, preamble: "0x555555", start: "0xF0", bytes: [9, 64], length_at: 7, crc: *parity}
  - modulation: 2FSK
    bandwidth_hz: [80000, 300000]
    symbol_rate_hz: [100000]
    frame:
      name: frame
      preamble: "0x555555"
      start: "0xF0"
      bytes: [9, 168]
      length_at: 7
      crc: {bits: 16, polynomial: 0x1021, initial: 0x1D0F}
