format: 1
architecture: cldnn
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: iq, scale: rms}
arguments: &id001 {kernel: 8, width: 4}
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: c36e4002f52fe5557e2c5ad70c588025318b8774a987985fc2096b9966d5125d
recipe:
  description: ''
  seed: 0
  architecture: cldnn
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
  training: [0.3742, 0.0472, 0.0329]
  held_out: [0.9841, 0.5335, 0.1352]
members: []
