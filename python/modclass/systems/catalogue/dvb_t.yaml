name: DVB-T
description: Terrestrial television in channels of 6, 7 and 8 MHz
sources:
  - https://github.com/gnuradio/gnuradio/blob/07741c1e5c/gr-dtv/lib/dvbt/dvbt_reference_signals_impl.cc
bands_mhz: [[174, 230], [470, 790]]
modes:
  - modulation: OFDM
    bandwidth_hz: [7000000, 9500000]
    pilots:
      spacing_hz: 1116.0714
      stride: 12
      words: &8k  # From carriers 2568, 2571, 2574 and 2577, in four symbols in turn.
        scattered pilots 0: "0xA4E8402D07C49BC8AABD568AE3D9C9C2837"
        scattered pilots 1: "0xA5EC74F80360578ED70CCD664F34291717C"
        scattered pilots 2: "0x4C8C6B7A7500240650B65F7764475D831E5"
        scattered pilots 3: "0x8C077084DAC59FFC7FB9F246A5A478596FD"
  - modulation: OFDM
    bandwidth_hz: [7000000, 9500000]
    pilots:
      spacing_hz: 4464.2857
      stride: 12
      words: &2k  # From carriers 12, 15, 18 and 21.
        scattered pilots 0: "0x139705CCF262A3F4CE0618BAFE1BDAA9950"
        scattered pilots 1: "0x30E1D1A0688A3BCC2A7740410D354129331"
        scattered pilots 2: "0x7F9DF41613FB0F3D28833A5807E09D981CE"
        scattered pilots 3: "0x90E5516A7E41D520A29CF022C6FFABF16EF"
  - {modulation: OFDM, bandwidth_hz: [6100000, 7500000], pilots: {spacing_hz: 976.5625, stride: 12, words: *8k}}
  - {modulation: OFDM, bandwidth_hz: [6100000, 7500000], pilots: {spacing_hz: 3906.25, stride: 12, words: *2k}}
  - {modulation: OFDM, bandwidth_hz: [5200000, 6500000], pilots: {spacing_hz: 837.0536, stride: 12, words: *8k}}
  - {modulation: OFDM, bandwidth_hz: [5200000, 6500000], pilots: {spacing_hz: 3348.2143, stride: 12, words: *2k}}
