format: 1
architecture: feature_mlp
labels: [NOISE, CW, FM, BPSK, QPSK, 2FSK, 3PSK]
input:
  kind: features
  groups: [spectrum-1, envelope-1, frequency-1, powers-1, symbols-1]
arguments: {width: 24, depth: 2, dropout: 0.1}
calibration: {temperature: 1.028, unknown_below: 0.4}
description: Adapted to recordings. A small model for the tests.
weights_sha256: 7e9aa21dc0f247a52e2377f785c077a911e3a3562bd5f4d6f39f2fa8b85409e5
recipe:
  description: A small model for the tests.
  seed: 3
  architecture: feature_mlp
  arguments: {width: 24, depth: 2, dropout: 0.1}
  labels: [NOISE, CW, FM, BPSK, QPSK, 2FSK]
  input:
    kind: features
    groups: [spectrum-1, envelope-1, frequency-1, powers-1, symbols-1]
  data:
    examples: 6000
    shard: 3000
    sources:
    - share: 3.0
      samples: [1024, 4096]
      detect: false
      favour: {NOISE: 2.0}
      conditions:
        snr_db: [0.0, 30.0]
        bandwidth: [0.05, 0.4]
        impaired: 0.75
        bursts: 0.15
        shortest_burst: 0.3
        spurs: 0.0
    - share: 1.0
      samples: [4096, 8192]
      detect: true
      favour: {UNKNOWN: 0.1}
      conditions:
        snr_db: [-12.0, 60.0]
        bandwidth: [0.01, 0.95]
        impaired: 0.3
        bursts: 0.5
        shortest_burst: 0.3
        spurs: 0.0
    preset: null
    files: []
    least_snr_db: -.inf
    held_out: 0.05
    share: 1.0
  augment: none
  schedule: {epochs: 8, batch: 64, learning_rate: 0.01, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 0, gradient_limit: 1.0, patience: 3}
  pretraining: null
  members: []
losses:
  training: [0.2485, 0.1874, 0.1609, 0.1443, 0.1324, 0.1249]
  held_out: []
members: []
