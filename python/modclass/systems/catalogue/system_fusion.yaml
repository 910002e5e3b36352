name: System Fusion
description: Yaesu's amateur digital voice
sources:
  - https://github.com/g4klx/MMDVM/blob/07b056d831/YSFDefines.h
bands_mhz: [[144, 148], [420, 450]]
modes:
  - modulation: 4FSK
    bandwidth_hz: [4500, 20000]
    symbol_rate_hz: [4800]
    tones: [3, 2, 0, 1]
    sync:
      every_symbols: [480]
      words: {frame sync: "0xD471C9634D"}
