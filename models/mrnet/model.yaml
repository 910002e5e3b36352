format: 1
architecture: mrnet
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 0.89, unknown_below: 0.4}
description: Complex convolutions, briefly trained.
weights_sha256: 9941981606bd2f65521cad1b5d80e0b49a9c8c8414fb202e85530033cd2d53c6
recipe:
  description: Complex convolutions, briefly trained.
  seed: 6
  architecture: mrnet
  arguments: *id001
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input: {samples: 1024, kind: iq, scale: rms}
  data:
    examples: 100000
    shard: 5000
    sources:
    - share: 1.0
      samples: [4096, 4096]
      detect: false
      favour: {}
      conditions:
        snr_db: [-12.0, 60.0]
        bandwidth: [0.01, 0.95]
        impaired: 0.75
        bursts: 0.15
        shortest_burst: 0.3
        spurs: 0.0
    preset: challenge
    files: []
    least_snr_db: -.inf
    held_out: 0.12
    share: 1.0
  augment: none
  schedule: {epochs: 10, batch: 64, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 30000, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [2.9175, 2.482, 2.3017, 2.1647, 2.0845, 2.0038, 1.9441, 1.8901, 1.8211,
    1.8102]
  held_out: [2.686, 2.4292, 2.2316, 2.1451, 2.1124, 1.996, 1.908, 1.8673, 1.8363,
    1.827]
members: []
