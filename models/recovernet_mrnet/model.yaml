format: 1
architecture: recovernet_mrnet
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 0.924, unknown_below: 0.4}
description: A denoising autoencoder in front of mrnet, briefly trained.
weights_sha256: edffef254d2ec2691728256307afdab35c93b20eec7d7c0155760964f6eb0c7f
recipe:
  description: A denoising autoencoder in front of mrnet, briefly trained.
  seed: 6
  architecture: recovernet_mrnet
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
    epoch_size: 30000, gradient_limit: 0.0, patience: 0}
  pretraining: {epochs: 6, batch: 32, learning_rate: 0.004, weight_decay: 0.0, label_smoothing: 0.005,
    epoch_size: 20000, gradient_limit: 0.0, patience: 0}
  members: []
losses:
  training: [2.7865, 2.3489, 2.1855, 2.0673, 1.9782, 1.9105, 1.8491, 1.7922, 1.7343,
    1.7242]
  held_out: [2.7663, 2.3587, 2.204, 2.2534, 1.9213, 1.8882, 1.7861, 1.7618, 1.7405,
    1.7193]
members: []
