format: 1
architecture: resnet
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: {pool: 2}
calibration: {temperature: 0.893, unknown_below: 0.4}
description: The challenge's ResNet.
weights_sha256: 6b9cce6295aedeed703d8cf99ffb22c4c96328d49eed4a74a96d3947b8c78fae
recipe:
  description: The challenge's ResNet.
  seed: 6
  architecture: resnet
  arguments: {pool: 2}
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input: {samples: 1024, kind: iq, scale: rms}
  data:
    examples: 150000
    shard: 5000
    sources:
    - share: 1.0
      samples: [4096, 4096]
      detect: false
      untuned: false
      favour: {}
      conditions:
        snr_db: [-12.0, 60.0]
        bandwidth: [0.01, 0.95]
        impaired: 0.75
        bursts: 0.15
        shortest_burst: 0.3
        spurs: 0.0
    preset: challenge
    files: []
    least_snr_db: -.inf
    held_out: 0.08
    share: 1.0
  augment: rotation_flip
  schedule: {epochs: 10, batch: 48, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 24000, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [2.7817, 2.3598, 2.186, 2.0992, 2.0148, 1.9354, 1.841, 1.7741, 1.7189,
    1.6918]
  held_out: [3.0513, 2.2486, 2.3026, 1.9693, 1.9195, 1.7687, 1.7012, 1.6317, 1.5956,
    1.574]
members: []
