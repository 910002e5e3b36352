format: 1
architecture: small_kernel_cnn
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: spectrum, scale: rms}
arguments: &id001
  widths: [6, 8]
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: 5bd31e261d61c1a212d09e9750537539bd328f8d2f1652a6bbd57fe342e7372b
recipe:
  description: ''
  seed: 0
  architecture: small_kernel_cnn
  arguments: *id001
  labels: [BPSK, CW, NOISE]
  input: {samples: 64, kind: spectrum, scale: rms}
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
  training: [0.4884, 0.0496, 0.0359]
  held_out: [1.025, 0.4646, 0.0639]
members: []
