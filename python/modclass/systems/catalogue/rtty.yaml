name: RTTY
description: Radioteletype, with five data bits between start and stop
sources:
  - minimodem 0.24, its manual page
bands_mhz: [[0.1, 30]]
modes:
  - modulation: 2FSK
    bandwidth_hz: [80, 1800]
    symbol_rate_hz: [45.45, 50, 75]
    oversampling: 2  # The stop lasts a bit and a half.
    characters:
      name: characters of five bits between start and stop
      each: "(?<=1)00.{12}"
      valid: "(00|11){6}11"
