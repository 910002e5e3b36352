name: P25
description: Project 25 phase 1, as C4FM or as simulcast CQPSK
sources:
  - https://github.com/g4klx/MMDVM/blob/260dca9664/P25Defines.h
bands_mhz: [[136, 174], [380, 527], [764, 941]]
modes:
  - modulation: 4FSK
    also: [PI4QPSK]
    bandwidth_hz: [4500, 16000]
    symbol_rate_hz: [4800]
    tones: [3, 2, 0, 1]
    sync: &sync
      every_symbols: [36]  # The length of every kind of frame is a multiple of it.
      words: {frame sync: "0x5575F5FF77FF"}
  - modulation: PI4QPSK
    also: [fsk]
    mistaken_for: [qam]
    bandwidth_hz: [4500, 16000]
    symbol_rate_hz: [4800]
    steps_deg: [45, 135, -45, -135]
    sync: *sync
