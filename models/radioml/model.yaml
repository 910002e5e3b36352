format: 1
architecture: aligned_cnn
labels: [8PSK, AM-DSB, AM-SSB, BPSK, CPFSK, GFSK, PAM4, QAM16, QAM64, QPSK, WBFM]
input: {samples: 128, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 0.95, unknown_below: 0.4}
description: RadioML 2016.10a's 11 classes in 128 samples, trained on a rebuilt set.
weights_sha256: c15667b5a62c2fbd0c516eac5f38aa7a0b248a5e2a7f99ec367979a334771b49
recipe:
  description: RadioML 2016.10a's 11 classes in 128 samples, trained on a rebuilt
    set.
  seed: 7
  architecture: aligned_cnn
  arguments: *id001
  labels: [8PSK, AM-DSB, AM-SSB, BPSK, CPFSK, GFSK, PAM4, QAM16, QAM64, QPSK, WBFM]
  input: {samples: 128, kind: iq, scale: rms}
  data:
    examples: 220000
    shard: 5500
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
    preset: radioml2016
    files: []
    least_snr_db: -8.0
    held_out: 0.04
    share: 1.0
  augment: rotation_flip
  schedule: {epochs: 14, batch: 128, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 0, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [1.0663, 0.8151, 0.7791, 0.7517, 0.7299, 0.7112, 0.6975, 0.682, 0.6653,
    0.649, 0.6352, 0.62, 0.6109, 0.6058]
  held_out: [1.0381, 1.1156, 0.975, 0.9348, 1.0528, 0.8379, 0.7831, 0.7707, 0.7461,
    0.7034, 0.6665, 0.6528, 0.6484, 0.6483]
members: []
