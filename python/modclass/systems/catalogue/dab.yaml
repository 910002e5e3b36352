name: DAB
description: Digital audio broadcasting, mode I
sources:
  - https://github.com/AlbrechtL/welle.io/blob/01380b6212/src/backend/dab-constants.cpp
bands_mhz: [[174, 240]]
modes:
  - modulation: OFDM
    bandwidth_hz: [1200000, 2100000]
    cyclic_prefix: {name: prefix of 246 µs before symbols of 1 ms, length_s: 0.00024609375, useful_s: 0.001}
