format: 1
architecture: recovernet_mrnet
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: iq, scale: rms}
arguments: &id001 {width: 4, depth: 2, restorer_width: 4}
calibration: {temperature: 5.0, unknown_below: 0.4}
description: ''
weights_sha256: 78ce5d6cb75775246320b9a70a44f4ffdeaf05a51559cfe87b920ecd654de8ef
recipe:
  description: ''
  seed: 0
  architecture: recovernet_mrnet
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
  training: [0.7921, 0.4189, 0.3721]
  held_out: [1.1498, 2.64, 2.6866]
members: []
