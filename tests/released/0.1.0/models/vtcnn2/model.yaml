format: 1
architecture: vtcnn2
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: iq, scale: rms}
arguments: &id001
  filters: [4, 2]
  hidden: 8
  dropout: 0.1
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: e9d4cd83bdd82faa445daa7a9974e2ea27c0437d7413f3f8ed82d2a422a11e11
recipe:
  description: ''
  seed: 0
  architecture: vtcnn2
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
  training: [1.1064, 1.0701, 1.0141]
  held_out: [1.0892, 1.0282, 0.9957]
members: []
