format: 1
architecture: lstm
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 64, kind: amplitude_phase, scale: rms}
arguments: &id001 {width: 64, dropout: 0}
calibration: {temperature: 1.041, unknown_below: 0.4}
description: Two LSTM layers of 64 on half-length frames, briefly trained.
weights_sha256: 5c3071f6322d61fa4d07e2bd8c553cebcb24447d0d4af05dd9e52c091feb5c6b
recipe:
  description: Two LSTM layers of 64 on half-length frames, briefly trained.
  seed: 6
  architecture: lstm
  arguments: *id001
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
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
    preset: challenge
    files: []
    least_snr_db: -.inf
    held_out: 0.12
    share: 1.0
  augment: none
  schedule: {epochs: 10, batch: 64, learning_rate: 0.003, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 58000, gradient_limit: 1.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [3.066, 2.8857, 2.8143, 2.777, 2.7488, 2.7181, 2.6909, 2.6784, 2.6633,
    2.6469]
  held_out: [2.9635, 2.8738, 2.8298, 2.7977, 2.7751, 2.7641, 2.7429, 2.7283, 2.7231,
    2.716]
members: []
