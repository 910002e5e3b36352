name: Wireless M-Bus
description: Utility meters, EN 13757-4 modes T and C
sources:
  - https://github.com/merbanan/rtl_433/blob/00bd97c63a/src/devices/m_bus.c
bands_mhz: [[868, 870]]
modes:
  - modulation: 2FSK
    bandwidth_hz: &width [120000, 500000]
    symbol_rate_hz: [100000]
    frame:
      name: mode T block
      preamble: "0x5555"
      start: "0000111101"
      codes: ["010110", "001101", "001110", "001011", "011100", "011001", "011010", "010011",
              "101100", "100101", "100110", "100011", "110100", "110001", "110010", "101001"]
      bytes: [12, 12]
      crc: &crc {bits: 16, polynomial: 0x3D65, inverted: true}
  - modulation: 2FSK
    bandwidth_hz: *width
    symbol_rate_hz: [100000]
    frame:
      name: mode C block
      preamble: "0x5555"
      start: "0000111101 0x54 ....1101"  # It ends in 0xCD for format A, and in 0x3D for format B.
      bytes: [12, 128]
      crc: *crc
