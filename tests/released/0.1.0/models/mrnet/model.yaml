format: 1
architecture: mrnet
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: iq, scale: rms}
arguments: &id001 {width: 4, depth: 2}
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: a35b62011c8229fe693f45e090ada78b64fa2ba8926b086e0c621c0e9c1ee438
recipe:
  description: ''
  seed: 0
  architecture: mrnet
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
  training: [0.7754, 0.1791, 0.085]
  held_out: [1.047, 0.1678, 0.0451]
members: []
