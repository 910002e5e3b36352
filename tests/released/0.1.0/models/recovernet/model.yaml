format: 1
architecture: recovernet
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: iq, scale: rms}
arguments: &id001 {width: 4}
calibration: {temperature: 0.984, unknown_below: 0.4}
description: ''
weights_sha256: 6530b9fe797cdf3b9bc5c7a4d2b14ab98244d0eac3cb60e3a3e52d4fd8d4bfb7
recipe:
  description: ''
  seed: 0
  architecture: recovernet
  arguments: *id001
  labels: [BPSK, CW, NOISE]
  input: {samples: 64, kind: iq, scale: rms}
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
  pretraining: {epochs: 1, batch: 32, learning_rate: 0.002, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 2000, gradient_limit: 0.0, patience: 0}
  members: []
losses:
  training: [0.7621, 0.3813, 0.3546]
  held_out: [1.0297, 0.8918, 0.5167]
members: []
