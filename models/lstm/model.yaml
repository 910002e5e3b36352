format: 1
architecture: lstm
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 128, kind: amplitude_phase, scale: rms}
arguments: &id001 {width: 128, dropout: 0}
calibration: {temperature: 1.013, unknown_below: 0.4}
description: Two LSTM layers of 128 on amplitude and phase, briefly trained.
weights_sha256: d8ad9fa46b762cc64bbc3d187ef08c049647bd9e6c19703ebcd814f3d7cd7d4f
recipe:
  description: Two LSTM layers of 128 on amplitude and phase, briefly trained.
  seed: 6
  architecture: lstm
  arguments: *id001
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input: {samples: 128, kind: amplitude_phase, scale: rms}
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
  schedule: {epochs: 10, batch: 32, learning_rate: 0.0015, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 7500, gradient_limit: 1.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [3.168, 3.0236, 2.9361, 2.8662, 2.8439, 2.8013, 2.7767, 2.7629, 2.7226,
    2.7234]
  held_out: [3.0768, 3.0058, 2.9149, 2.8898, 2.8252, 2.8509, 2.8189, 2.7619, 2.7642,
    2.761]
members: []
