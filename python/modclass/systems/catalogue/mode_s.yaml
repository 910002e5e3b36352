name: Mode S
description: Aircraft transponders, with ADS-B
sources:
  - https://github.com/flightaware/dump1090/blob/0c8d536cbb/demod_2400.c
  - https://github.com/flightaware/dump1090/blob/0c69bc8ed3/crc.c
bands_mhz: [[1088, 1092]]
modes:
  - modulation: OOK
    bandwidth_hz: &width [1000000, 12000000]
    symbol_rate_hz: [2000000]
    frame:
      name: squitter
      start: "0000101000000"  # The last two of the preamble's four pulses.
      codes: &ppm ["01", "10"]
      headers: ["01011", "10001", "10010"]  # Formats 11, 17 and 18.
      bytes: [7, 14]
      crc: {bits: 24, polynomial: 0xFFF409}
  - modulation: OOK  # The other formats add their address to the checksum.
    bandwidth_hz: *width
    symbol_rate_hz: [2000000]
    frame: {name: preamble and pulse-position bits, start: "1010000101000000", codes: *ppm, bytes: [4, 4]}
