format: 1
architecture: inception
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 0.901, unknown_below: 0.4}
description: Inception modules, briefly trained.
weights_sha256: f498cbc911da175befba1a7bf6554693ae444e8c004237b38a275d968fa4bffe
recipe:
  description: Inception modules, briefly trained.
  seed: 6
  architecture: inception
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
  schedule: {epochs: 10, batch: 64, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 27000, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [2.9297, 2.5538, 2.396, 2.273, 2.1656, 2.0835, 2.0097, 1.9551, 1.8908,
    1.8766]
  held_out: [2.7244, 2.4421, 2.3645, 2.2986, 2.1827, 2.0497, 1.9701, 1.9446, 1.8917,
    1.8826]
members: []
