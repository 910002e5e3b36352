format: 1
architecture: feature_mlp
labels: [BPSK, CW, NOISE]
input:
  kind: features
  groups: [symbols-1, powers-1]
arguments: &id001 {width: 8, depth: 2}
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: e457d2c02db7425b0c3c90f1686843f029be0abb08223b0f436ebc33ce811d95
recipe:
  description: ''
  seed: 0
  architecture: feature_mlp
  arguments: *id001
  labels: [BPSK, CW, NOISE]
  input:
    kind: features
    groups: [symbols-1, powers-1]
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
    preset: null
    files: [easy.npz]
    least_snr_db: -.inf
    held_out: 0.2
    share: 1.0
  augment: none
  schedule: {epochs: 3, batch: 32, learning_rate: 0.005, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 0, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [0.714, 0.2674, 0.208]
  held_out: [0.3206, 0.2117, 0.1941]
members: []
