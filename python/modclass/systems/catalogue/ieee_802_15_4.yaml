name: IEEE 802.15.4
description: The radio of Zigbee and Thread at 2.4 GHz
sources:
  - https://github.com/bastibl/gr-ieee802-15-4/blob/3e58cb19e6/lib/packet_sink.cc
bands_mhz: [[2400, 2483.5]]
modes:
  - modulation: MSK  # Half-sine OQPSK is the same waveform.
    also: [OQPSK]
    bandwidth_hz: [1500000, 4000000]
    symbol_rate_hz: [2000000]
    sync:
      words:  # The tones of the symbols 0, 0, 7 and A.
        start of frame: >-
          .110000001110111101011100110110.*2
          .000011101111010111001101100111.
          .001001100011111100010000101000.
