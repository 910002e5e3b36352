format: 1
architecture: small_kernel_cnn
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 128, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 1.048, unknown_below: 0.4}
description: Stacked small kernels, briefly trained.
weights_sha256: 1cbaf2e7f520192f9148dfc92ef848f513451e95d0bd411c14ec6a78029c6874
recipe:
  description: Stacked small kernels, briefly trained.
  seed: 6
  architecture: small_kernel_cnn
  arguments: *id001
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input: {samples: 128, kind: iq, scale: rms}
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
  schedule: {epochs: 10, batch: 128, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 85000, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [2.8923, 2.6579, 2.5764, 2.5111, 2.448, 2.39, 2.3315, 2.2905, 2.2474,
    2.2303]
  held_out: [2.816, 2.7189, 2.6548, 2.5797, 2.5355, 2.4591, 2.4175, 2.3572, 2.3323,
    2.3138]
members: []
