format: 1
architecture: cldnn
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 1024, kind: iq, scale: rms}
arguments: {}
calibration: {temperature: 0.896, unknown_below: 0.4}
description: The challenge's CLDNN.
weights_sha256: 74da7226eab08a28047344013919fc97679483bb2442a879c6537bffef49e504
recipe:
  description: The challenge's CLDNN.
  seed: 6
  architecture: cldnn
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
  schedule: {epochs: 10, batch: 48, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 27000, gradient_limit: 1.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [2.8971, 2.3511, 2.1813, 2.054, 1.9897, 1.9123, 1.8349, 1.7978, 1.7701,
    1.7419]
  held_out: [2.4853, 2.3048, 2.1408, 1.9896, 1.9136, 1.7639, 1.701, 1.6564, 1.6192,
    1.6196]
members: []
