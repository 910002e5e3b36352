format: 1
architecture: small_kernel_cnn
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: spectrogram, scale: rms}
arguments: &id001
  widths: [6, 8]
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: 9402d65785023c485d5d4c3f668cb3a08bb0b1a3f515e56a6483eb3f12b13f16
recipe:
  description: ''
  seed: 0
  architecture: small_kernel_cnn
  arguments: *id001
  labels: [BPSK, CW, NOISE]
  input: {samples: 64, kind: spectrogram, scale: rms}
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
  training: [0.6613, 0.0571, 0.0339]
  held_out: [0.9016, 0.0706, 0.0135]
members: []
