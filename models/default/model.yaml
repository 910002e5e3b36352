format: 1
architecture: feature_mlp
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input:
  kind: features
  groups: [spectrum-1, envelope-1, frequency-1, powers-1, symbols-1]
arguments: &id001 {width: 512, depth: 3, dropout: 0.1}
calibration: {temperature: 1.085, unknown_below: 0.4}
description: Measured features into a small network. Any bandwidth, offset and gain.
weights_sha256: af9f2496fe02f042bd9404a0218b78e40db1e6ab5a88cbd67697491bc0a0ecd6
recipe:
  description: Measured features into a small network. Any bandwidth, offset and gain.
  seed: 1
  architecture: feature_mlp
  arguments: *id001
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input:
    kind: features
    groups: [spectrum-1, envelope-1, frequency-1, powers-1, symbols-1]
  data:
    examples: 900000
    shard: 5000
    sources:
    - share: 1.5
      samples: [256, 8192]
      detect: false
      favour: {NOISE: 2.0, UNKNOWN: 1.0}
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
      favour: {NOISE: 1.2, CW: 0.6, UNKNOWN: 1.0, 16QAM: 1.4, 32QAM: 1.4, 64QAM: 1.4,
        256QAM: 1.4, 16APSK: 1.4, 32APSK: 1.4}
      conditions:
        snr_db: [-12.0, 25.0]
        bandwidth: [0.04, 0.55]
        impaired: 0.6
        bursts: 0.03
        shortest_burst: 0.3
        spurs: 0.0
    - share: 3.0
      samples: [2048, 32768]
      detect: true
      favour: {NOISE: 4.0, CW: 2.0, OOK: 2.0, 2FSK: 2.0, MSK: 1.5, OFDM: 1.5, UNKNOWN: 1.2}
      conditions:
        snr_db: [-12.0, 60.0]
        bandwidth: [0.01, 1.1]
        impaired: 0.85
        bursts: 0.55
        shortest_burst: 0.03
        spurs: 0.15
    - share: 0.45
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
    - share: 0.2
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
  schedule: {epochs: 13, batch: 512, learning_rate: 0.002, weight_decay: 0.1, label_smoothing: 0.005}
