format: 1
architecture: recovernet
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 0.82, unknown_below: 0.4}
description: A denoising autoencoder, and a classifier on its code, briefly trained.
weights_sha256: b7d5ae9560b9b3de7c2bbc56062ff1e750e70389314f51933484a9c1d14d7018
recipe:
  description: A denoising autoencoder, and a classifier on its code, briefly trained.
  seed: 6
  architecture: recovernet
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
    epoch_size: 36000, gradient_limit: 0.0, patience: 0}
  pretraining: {epochs: 6, batch: 32, learning_rate: 0.004, weight_decay: 0.0, label_smoothing: 0.005,
    epoch_size: 20000, gradient_limit: 0.0, patience: 0}
  members: []
losses:
  training: [2.9777, 2.6341, 2.4988, 2.421, 2.3615, 2.2951, 2.2458, 2.2019, 2.1593,
    2.1441]
  held_out: [2.7961, 2.6261, 2.546, 2.4191, 2.5315, 2.5154, 2.2685, 2.1791, 2.1558,
    2.1485]
members: []
