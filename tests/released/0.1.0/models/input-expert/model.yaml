format: 1
architecture: feature_mlp
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: expert}
arguments: &id001 {width: 8, depth: 2}
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: 0c9c30e57853176594e1bf4fc4b7701e7ea33b7ee9b0ac5567cf51caee0340c5
recipe:
  description: ''
  seed: 0
  architecture: feature_mlp
  arguments: *id001
  labels: [BPSK, CW, NOISE]
  input: {samples: 64, kind: expert}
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
  training: [0.5841, 0.0671, 0.0454]
  held_out: [0.0949, 0.0311, 0.0268]
members: []
