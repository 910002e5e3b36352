description: Measured features into a small network. Any bandwidth, offset and gain.
seed: 1
architecture: feature_mlp
arguments: {width: 512, depth: 3, dropout: 0.1}
input: {kind: features}
data:
  examples: 900000
  sources:
    # Frames, as model.predict() and classifier_sink are given them.
    - share: 1.5
      samples: [256, 8192]
      favour: {NOISE: 2, UNKNOWN: 1}
    - share: 5
      samples: [3000, 6000]
      favour: {NOISE: 1.2, CW: 0.6, UNKNOWN: 1, 16QAM: 1.4, 32QAM: 1.4, 64QAM: 1.4, 256QAM: 1.4, 16APSK: 1.4, 32APSK: 1.4}
      conditions: {snr_db: [-12, 25], bandwidth: [0.04, 0.55], impaired: 0.6, bursts: 0.03}
    # Signals that the detector has found and extracted, as it does real ones.
    - share: 3
      samples: [2048, 32768]
      detect: true
      favour: {NOISE: 4, CW: 2, OOK: 2, 2FSK: 2, MSK: 1.5, OFDM: 1.5, UNKNOWN: 1.2}
      conditions: {bandwidth: [0.01, 1.1], bursts: 0.55, shortest_burst: 0.03, impaired: 0.85, spurs: 0.15}
    # Narrow ones, and the spurs that they must be told from.
    - share: 0.45
      samples: [32768, 131072]
      detect: true
      favour: {NOISE: 5, CW: 6, OOK: 2, 2FSK: 2, FM: 2, AM: 2, SSB: 2, UNKNOWN: 0.5}
      conditions: {snr_db: [-25, 50], bandwidth: [0.002, 0.15], bursts: 0.4, impaired: 0.85}
    # Those that leave no floor to be seen.
    - share: 0.2
      samples: [16384, 65536]
      detect: true
      favour: {NOISE: 6, OFDM: 16, MSK: 2, FM: 2, CW: 0}
      conditions: {snr_db: [-3, 35], bandwidth: [0.6, 1.15], bursts: 0.1, impaired: 0.85, spurs: 0.4}
    # Whole bands: neighbours, slow signals in pieces, and a receiver's passband and spurs.
    - {share: 0.22, detect: bands}
schedule: {epochs: 13, batch: 512, learning_rate: 0.002, weight_decay: 0.1}
