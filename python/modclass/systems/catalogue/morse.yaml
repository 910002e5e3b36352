name: Morse
description: On-off keyed telegraphy, by hand or by machine
sources:
  - http://tpals.org/emorse.htm
bands_mhz: [[1.8, 30], [50, 50.1], [144, 144.2]]
modes:
  - modulation: OOK
    also: [AM]
    mistaken_for: [CW, 4PAM]
    bandwidth_hz: [3, 600]
    symbol_rate_hz: by hand
    characters:
      name: dots and dashes
      each: "1+0+"
      valid: "(1|111)(0|000|0{7})"
