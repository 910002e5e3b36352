name: 5G NR
description: Fifth-generation cellular downlink below 7 GHz
sources:
  - https://github.com/srsran/srsRAN_4G/blob/4595f8c0dd/lib/src/phy/sync/pss_nr.c
bands_mhz: [[617, 960], [1427, 2690], [3300, 5000]]
modes:
  - modulation: OFDM
    bandwidth_hz: [1800000, 110000000]
    pilots:
      spacing_hz: 15000
      anywhere: true
      words: &words
        primary sync 0: "0x6F3959836BA322049A7B87F1D8A5F54 001"
        primary sync 1: "0x191024D3DC3F8EC52FAA16F3959836B 101"
        primary sync 2: "0xFC76297D50B79CACC1B5D191024D3DC 001"
  - modulation: OFDM
    bandwidth_hz: [3600000, 110000000]
    pilots: {spacing_hz: 30000, anywhere: true, words: *words}
