name: AIS
description: Ships' positions
sources:
  - https://github.com/pvachon/tsl-sdr/blob/20583a33ca/ais/ais_demod.c
bands_mhz: [[156, 163]]
modes:
  - modulation: MSK
    bandwidth_hz: [7000, 25000]
    symbol_rate_hz: [9600]
    frame:
      name: message
      nrzi: true
      hdlc: true
      preamble: "01*8"
      start: "0x7E"
      bytes: [21, 128]
      crc: {bits: 16, polynomial: 0x1021, initial: 0xFFFF, inverted: true}
