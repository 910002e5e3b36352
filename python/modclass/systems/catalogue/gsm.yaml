name: GSM
description: Second-generation cellular
sources:
  - https://github.com/ptrkrysik/gr-gsm/blob/891b2deb5f/include/grgsm/gsm_constants.h
bands_mhz: [[824, 960], [1710, 1990]]
modes:
  - modulation: MSK
    also: [psk]
    bandwidth_hz: [140000, 450000]
    symbol_rate_hz: [270833.3]
    sync:
      differential: true
      every_symbols: [156.25, 1250]
      words:
        training sequence 0: "00100101110000100010010111"
        training sequence 1: "00101101110111100010110111"
        training sequence 2: "01000011101110100100001110"
        training sequence 3: "01000111101101000100011110"
        training sequence 4: "00011010111001000001101011"
        training sequence 5: "01001110101100000100111010"
        training sequence 6: "10100111110110001010011111"
        training sequence 7: "11101111000100101110111100"
        synchronisation burst: "0xB962040F2D45761B"
        dummy burst: "0xFB760A4E09101F1C5C5C574A3339E9F12F"
