name: M17
description: Open amateur digital voice and data
sources:
  - https://github.com/M17-Project/libm17/blob/0ee873c82b/phy/sync.c
  - https://github.com/g4klx/MMDVM/blob/2190dc1042/M17Defines.h
bands_mhz: [[144, 148], [420, 450]]
modes:
  - modulation: 4FSK
    bandwidth_hz: [4500, 16000]
    symbol_rate_hz: [4800]
    tones: [3, 2, 0, 1]
    sync:
      every_symbols: [192]
      words:
        stream sync: "0xFF5D"
        packet sync: "0x75FF"
