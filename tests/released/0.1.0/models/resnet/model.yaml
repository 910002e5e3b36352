format: 1
architecture: resnet
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: iq, scale: rms}
arguments: &id001
  kernel: 8
  pool: 1
  widths: [4, 4]
calibration: {temperature: 0.558, unknown_below: 0.4}
description: ''
weights_sha256: c4a1e806d0f9f0d225f1b8baea3fea21579ac142b278dc0d8da40a0c668e576f
recipe:
  description: ''
  seed: 0
  architecture: resnet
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
  pretraining: null
  members: []
losses:
  training: [0.6432, 0.1839, 0.0952]
  held_out: [1.3818, 0.609, 0.069]
members: []
