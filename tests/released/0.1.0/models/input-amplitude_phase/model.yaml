format: 1
architecture: small_kernel_cnn
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: amplitude_phase, scale: rms}
arguments: &id001
  widths: [6, 8]
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: 8c15e420e2a92a4f74b7ce7f575cd527db4f90d8c8e1226f53f2622471314d9b
recipe:
  description: ''
  seed: 0
  architecture: small_kernel_cnn
  arguments: *id001
  labels: [BPSK, CW, NOISE]
  input: {samples: 64, kind: amplitude_phase, scale: rms}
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
  training: [0.687, 0.1326, 0.08]
  held_out: [1.1157, 0.6956, 0.1194]
members: []
