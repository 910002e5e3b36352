format: 1
architecture: cldnn
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 0.887, unknown_below: 0.4}
description: The challenge's CLDNN, briefly trained.
weights_sha256: f55fa8cfa4f86f1da3949b86265ae97225ccb571fce4eaa5047836bb33acd8b3
recipe:
  description: The challenge's CLDNN, briefly trained.
  seed: 6
  architecture: cldnn
  arguments: *id001
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input: {samples: 1024, kind: iq, scale: rms}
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
  schedule: {epochs: 10, batch: 48, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 11000, gradient_limit: 1.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [3.2111, 3.1213, 2.9391, 2.7546, 2.5831, 2.4776, 2.4071, 2.3442, 2.3003,
    2.2798]
  held_out: [3.1529, 2.9714, 2.8267, 2.7776, 2.4869, 2.3996, 2.3216, 2.2672, 2.2297,
    2.2306]
members: []
