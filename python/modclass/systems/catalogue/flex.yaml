name: FLEX
description: Paging at 1600 to 6400 bit/s
sources:
  - https://github.com/EliasOenal/multimon-ng/blob/01c1c3d231/demod_flex.c
bands_mhz: [[136, 174], [929, 932]]
modes:
  - modulation: 2FSK  # The sync has two tones at 1600 Bd, whatever follows it.
    bandwidth_hz: &width [5000, 30000]
    symbol_rate_hz: [1600]
    sync:
      words:
        sync for 1600 Bd on 2 tones: "0x870C 0xA6C6AAAA 0x78F3"
        sync for 1600 Bd on 4 tones: "0xB068 0xA6C6AAAA 0x4F97"
  - modulation: 2FSK
    bandwidth_hz: *width
    symbol_rate_hz: [3200]
    sync:
      stride: 2
      words:
        sync for 3200 Bd on 2 tones: "0x7B18 0xA6C6AAAA 0x84E7"
        sync for 3200 Bd on 4 tones: "0xDEA0 0xA6C6AAAA 0x215F"
        second sync for 3200 Bd on 4 tones: "0x4C7C 0xA6C6AAAA 0xB383"
