format: 1
architecture: image_cnn
labels: [BPSK, CW, NOISE]
input:
  kind: image
  fft_size: 16
  hop: 3
  rows: 16
  style: {height: 0, width: 0, dynamic_range_db: 80.0, top_db: 0.0, colour_map: none,
    grey: average, binary: false}
  transform: wigner_ville
arguments: &id001 {width: 2, hidden: 8, kernel: 3}
calibration: {temperature: 0.413, unknown_below: 0.4}
description: ''
weights_sha256: 60ef1989ff58c55d00602c64045df1a6f9f21b2b600af8059ccfbff275de4914
recipe:
  description: ''
  seed: 0
  architecture: image_cnn
  arguments: *id001
  labels: [BPSK, CW, NOISE]
  input:
    kind: image
    fft_size: 16
    hop: 3
    rows: 16
    style: {height: 0, width: 0, dynamic_range_db: 80.0, top_db: 0.0, colour_map: none,
      grey: average, binary: false}
    transform: wigner_ville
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
  training: [0.7311, 0.1132, 0.0586]
  held_out: [0.1633, 0.0298, 0.0245]
members: []
