name: Meteor LRPT
description: Digital weather pictures from satellites, without the 80k interleaver
sources:
  - https://github.com/artlav/meteor_decoder/blob/2a4089b064/met_to_data.pas
  - https://github.com/SatDump/SatDump/blob/02abac0e1a/plugins/meteor_support/meteor/module_meteor_lrpt_decoder.cpp
bands_mhz: [[137, 138]]
modes:
  - modulation: QPSK
    bandwidth_hz: &width [65000, 160000]
    symbol_rate_hz: [72000]
    steps_deg: [0, 90, 180, 270]
    sync:
      differential: true
      every_symbols: [8192]
      words:  # 0xFCA2B63DB00D9794 as quadrants. The first six depend on the frame before.
        coded sync marker: "...... 23301320013022220131103112"
  - modulation: OQPSK
    bandwidth_hz: *width
    symbol_rate_hz: [72000]
    sync:
      differential: true
      every_symbols: [16384]
      words:  # The end of 0xFC4EF4FD0CC2DF89, with either rail first.
        coded sync marker: "0xEF4FD0CC2DF89"
        coded sync marker with the rails swapped: "0xDF8FE0CC1EF46"
