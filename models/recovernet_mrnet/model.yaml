format: 1
architecture: recovernet_mrnet
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: {}
calibration: {temperature: 0.889, unknown_below: 0.4}
description: A denoising autoencoder in front of mrnet.
weights_sha256: 07e610136e6201e88fb57838b3135fa8a9ab46d4e454010fda66f53ede3ce74c
recipe:
  description: A denoising autoencoder in front of mrnet.
  seed: 6
  architecture: recovernet_mrnet
  arguments: {}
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
  schedule: {epochs: 10, batch: 64, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 50000, gradient_limit: 0.0, patience: 0}
  pretraining: {epochs: 6, batch: 32, learning_rate: 0.004, weight_decay: 0.0, label_smoothing: 0.005,
    epoch_size: 20000, gradient_limit: 0.0, patience: 0}
  members: []
losses:
  training: [2.5784, 2.0638, 1.8867, 1.7951, 1.7318, 1.6678, 1.6047, 1.5513, 1.5076,
    1.4854]
  held_out: [2.3416, 1.885, 1.8928, 1.7073, 1.6247, 1.5611, 1.495, 1.4328, 1.4052,
    1.4019]
members: []
