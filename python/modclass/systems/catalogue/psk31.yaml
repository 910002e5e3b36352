name: PSK31
description: Amateur text
sources:
  - https://github.com/w1hkj/fldigi/blob/4d5c3d4768/src/psk/pskvaricode.cxx
bands_mhz: [[1.8, 30]]
modes:
  - modulation: BPSK
    mistaken_for: [DSB]
    bandwidth_hz: [20, 120]
    symbol_rate_hz: [31.25]
    steps_deg: [180, 0]
    characters:
      name: Varicode characters
      each: "1(0?1)*0*"
      valid: "1(0?1){0,9}00"
