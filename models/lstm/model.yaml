format: 1
architecture: lstm
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 128, kind: amplitude_phase, scale: rms}
arguments: {width: 128, dropout: 0}
calibration: {temperature: 1.042, unknown_below: 0.4}
description: Two LSTM layers of 128 on amplitude and phase.
weights_sha256: 8131806d33b0dcde3fdf2fc5bf90155aea2c5045e23448b8878fa0bb8488e077
recipe:
  description: Two LSTM layers of 128 on amplitude and phase.
  seed: 6
  architecture: lstm
  arguments: {width: 128, dropout: 0}
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input: {samples: 128, kind: amplitude_phase, scale: rms}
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
  schedule: {epochs: 10, batch: 48, learning_rate: 0.002, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 39000, gradient_limit: 1.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [3.0597, 2.8332, 2.7162, 2.6575, 2.5931, 2.5263, 2.4479, 2.3881, 2.3721,
    2.3485]
  held_out: [2.9652, 2.7326, 2.6991, 2.6222, 2.5614, 2.4927, 2.4554, 2.408, 2.3744,
    2.3667]
members: []
