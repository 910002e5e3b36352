name: SSTV
description: Slow-scan television in the Martin, Scottie and Robot modes, on SSB or as audio
sources:
  - https://github.com/colaclanth/sstv/blob/002f640407/sstv/spec.py
bands_mhz: [[3.5, 30], [144, 148]]
modes:
  - modulation: FM
    also: [SSB]
    bandwidth_hz: [500, 3000]
    pulses:
      name: line sync
      width_s: 0.004862
      every_s: [0.446446, 0.226798, 0.42822, 0.277692, 1.0503, 0.15, 0.3]
      height: [200, 1300]
