format: 1
architecture: resnet
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 0.895, unknown_below: 0.4}
description: The challenge's ResNet, briefly trained.
weights_sha256: 791b6f0b6edb75d3c43203b5ae6d2adde759539d93d7a4ed950627fad202306f
recipe:
  description: The challenge's ResNet, briefly trained.
  seed: 6
  architecture: resnet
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
    epoch_size: 15500, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [3.1392, 2.9751, 2.8574, 2.6847, 2.5605, 2.4435, 2.3685, 2.2945, 2.2144,
    2.196]
  held_out: [3.0529, 3.0745, 2.7619, 2.6214, 2.4859, 2.4574, 2.2962, 2.2306, 2.181,
    2.1639]
members: []
