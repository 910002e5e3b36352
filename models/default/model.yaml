format: 1
architecture: feature_mlp
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input:
  kind: features
  groups: [spectrum-2, envelope-1, frequency-2, powers-1, constellation-1, sidebands-1,
    texture-1]
arguments: {width: 384, depth: 4, dropout: 0.1}
calibration: {temperature: 1.034, unknown_below: 0.4}
description: Measured features into a small network. Any bandwidth, offset and gain.
weights_sha256: 4017bbe7dde6e20ced4f3ac9ea35ec47264c431f8d561559e3c18715367ddf20
recipe:
  description: Measured features into a small network. Any bandwidth, offset and gain.
  seed: 1
  architecture: feature_mlp
  arguments: {width: 384, depth: 4, dropout: 0.1}
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input:
    kind: features
    groups: [spectrum-2, envelope-1, frequency-2, powers-1, constellation-1, sidebands-1,
      texture-1]
  data:
    examples: 1800000
    shard: 5000
    sources:
    - share: 2.0
      samples: [256, 8192]
      detect: false
      favour: {NOISE: 4.0, UNKNOWN: 1.3}
      conditions:
        snr_db: [-12.0, 60.0]
        bandwidth: [0.01, 0.95]
        impaired: 0.75
        bursts: 0.15
        shortest_burst: 0.3
        spurs: 0.0
    - share: 5.0
      samples: [3000, 6000]
      detect: false
      favour: {NOISE: 2.4, CW: 0.8, FM: 1.3, AM: 1.2, UNKNOWN: 1.3, 16QAM: 1.4, 32QAM: 1.4,
        64QAM: 1.4, 256QAM: 1.4, 16APSK: 1.4, 32APSK: 1.4}
      conditions:
        snr_db: [-12.0, 25.0]
        bandwidth: [0.015, 0.55]
        impaired: 0.6
        bursts: 0.03
        shortest_burst: 0.3
        spurs: 0.0
    - share: 2.0
      samples: [2048, 32768]
      detect: true
      favour: {NOISE: 3.0, CW: 2.0, OOK: 2.0, 2FSK: 2.0, MSK: 2.0, 4FSK: 1.5, SSB: 1.5,
        FM: 1.5, OFDM: 1.5, UNKNOWN: 1.2}
      conditions:
        snr_db: [-12.0, 60.0]
        bandwidth: [0.01, 1.1]
        impaired: 0.85
        bursts: 0.55
        shortest_burst: 0.03
        spurs: 0.15
    - share: 0.17
      samples: [32768, 131072]
      detect: true
      favour: {NOISE: 5.0, CW: 6.0, OOK: 2.0, 2FSK: 2.0, FM: 2.0, AM: 2.0, SSB: 2.0,
        UNKNOWN: 0.5}
      conditions:
        snr_db: [-25.0, 50.0]
        bandwidth: [0.002, 0.15]
        impaired: 0.85
        bursts: 0.4
        shortest_burst: 0.3
        spurs: 0.0
    - share: 0.1
      samples: [16384, 65536]
      detect: true
      favour: {NOISE: 6.0, OFDM: 16.0, MSK: 2.0, FM: 2.0, CW: 0.0}
      conditions:
        snr_db: [-3.0, 35.0]
        bandwidth: [0.6, 1.15]
        impaired: 0.85
        bursts: 0.1
        shortest_burst: 0.3
        spurs: 0.4
    - share: 0.1
      samples: [4096, 4096]
      detect: bands
      favour: {}
      conditions:
        snr_db: [-12.0, 60.0]
        bandwidth: [0.01, 0.95]
        impaired: 0.75
        bursts: 0.15
        shortest_burst: 0.3
        spurs: 0.0
    preset: null
    files: []
    least_snr_db: -.inf
    held_out: 0.02
    share: 1.0
  augment: none
  schedule: {epochs: 10, batch: 1024, learning_rate: 0.002, weight_decay: 0.1, label_smoothing: 0.005,
    epoch_size: 0, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [1.0308, 0.8556, 0.816, 0.7917, 0.7703, 0.7474, 0.722, 0.6943, 0.6691,
    0.6545]
  held_out: [0.8434, 0.7835, 0.7451, 0.7327, 0.7125, 0.7185, 0.6917, 0.6723, 0.6642,
    0.6584]
members: []
