name: D-STAR
description: Amateur digital voice
sources:
  - https://github.com/g4klx/MMDVM/blob/07b056d831/DStarDefines.h
  - https://github.com/f4exb/dsdcc/blob/5895037dea/dsd_sync.cpp
bands_mhz: [[144, 148], [420, 450]]
modes:
  - modulation: MSK
    bandwidth_hz: [3500, 12000]
    symbol_rate_hz: [4800]
    sync:
      every_symbols: [2016]  # 21 frames of 96 bits.
      words: {data sync: "0xAAB468"}
