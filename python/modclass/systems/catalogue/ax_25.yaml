name: AX.25
description: Amateur packet radio, with APRS
sources:
  - https://github.com/wb2osz/direwolf/blob/110b85a781/src/hdlc_send.c
  - Dire Wolf 1.6, the output of gen_packets
bands_mhz: [[10.1, 10.2], [144, 148], [430, 440]]
modes:
  - &on_fm
    modulation: 2FSK
    inside: FM
    mistaken_for: [fsk]
    subcarrier_hz: 1700
    bandwidth_hz: [3000, 25000]
    symbol_rate_hz: [1200]
    frame: &frame
      name: frame
      nrzi: true
      hdlc: true
      start: "0x7E"
      headers: ["0.......*13"]  # The low bit of an address byte is set only in the last.
      bytes: [17, 330]
      crc: {bits: 16, polynomial: 0x1021, initial: 0xFFFF, inverted: true}
  - <<: *on_fm
    frame: &addresses  # They confirm a frame that has errors further on.
      name: pair of call signs after flags
      nrzi: true
      preamble: "0x7E*3"
      start: "0x7E"
      # A space, digits, letters and SSIDs, shifted up by a bit and sent lowest bit first.
      valid_bytes: ["00000010", "0...0110", "0..01110", "0....001", "0....101", "0....111"]
      bytes: [13, 13]
  - modulation: 2FSK  # An FM receiver's audio.
    subcarrier_hz: 1700
    bandwidth_hz: [1200, 7000]
    symbol_rate_hz: [1200]
    frame: *addresses
  - modulation: 2FSK  # A sideband transmitter.
    bandwidth_hz: [1200, 7000]
    symbol_rate_hz: [1200]
    frame: *frame
  - modulation: 2FSK
    bandwidth_hz: [280, 1200]
    symbol_rate_hz: [300]
    frame: *frame
  - modulation: 2FSK
    bandwidth_hz: [7000, 28000]
    symbol_rate_hz: [9600]
    frame: {<<: *frame, scrambler: [12, 17]}
