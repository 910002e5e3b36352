format: 1
architecture: image_cnn
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input:
  kind: image
  fft_size: 64
  hop: 15
  rows: 64
  style: {height: 0, width: 0, dynamic_range_db: 50.0, top_db: 0.0, colour_map: none,
    grey: average, binary: false}
  transform: stft
arguments: &id001 {}
calibration: {temperature: 0.976, unknown_below: 0.4}
description: The published CNN on a 64 by 64 spectrogram, briefly trained.
weights_sha256: a3d4ef83d88b6d7b70176b2734fe4db94f707ea0daaa63e39428ae8f989fa825
recipe:
  description: The published CNN on a 64 by 64 spectrogram, briefly trained.
  seed: 6
  architecture: image_cnn
  arguments: *id001
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input:
    kind: image
    fft_size: 64
    hop: 15
    rows: 64
    style: {height: 0, width: 0, dynamic_range_db: 50.0, top_db: 0.0, colour_map: none,
      grey: average, binary: false}
    transform: stft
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
  schedule: {epochs: 10, batch: 64, learning_rate: 0.002, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 24000, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [3.126, 2.7383, 2.5107, 2.3826, 2.2784, 2.2008, 2.1287, 2.0739, 2.035,
    2.0186]
  held_out: [2.9195, 2.5695, 2.4718, 2.411, 2.2466, 2.174, 2.1638, 2.1117, 2.1136,
    2.0979]
members: []
