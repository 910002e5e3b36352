name: DECT
description: Cordless telephones
sources:
  - https://github.com/pavelyazev/gr-dect2/blob/66673bf745/lib/packet_receiver_impl.h
bands_mhz: [[1880, 1930]]
modes:
  - modulation: MSK
    bandwidth_hz: [800000, 2200000]
    symbol_rate_hz: [1152000]
    sync:
      every_symbols: [11520]
      words:  # A handset sends it inverted. The transmitter's ramp may take the first of its 32 bits.
        S-field: "0xAAE98A"
