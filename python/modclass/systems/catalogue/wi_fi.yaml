name: Wi-Fi
description: IEEE 802.11a, g, n, ac and ax in a channel of 20 MHz
sources:
  - https://github.com/bastibl/gr-ieee802-11/blob/0b095e0ff7/lib/equalizer/base.cc
bands_mhz: [[2400, 2495], [5150, 7125]]
modes:
  - modulation: OFDM
    bandwidth_hz: [14000000, 24000000]
    pilots:
      spacing_hz: 312500
      words: {long training symbol: "00110010100000011001010000 . 01100101011111001101010000"}
