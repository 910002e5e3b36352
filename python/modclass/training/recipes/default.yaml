description: Measured features into a small network. Any bandwidth, offset and gain.
seed: 1
architecture: feature_mlp
arguments: {width: 384, depth: 4, dropout: 0.1}
input:
  kind: features
  groups: [spectrum-2, envelope-1, frequency-2, powers-1, constellation-1, sidebands-1, texture-1]
data:
  examples: 1800000
  held_out: 0.02
  sources:
    # Frames, as model.predict() and classifier_sink are given them. Noise has no noisier copies, so it is drawn more.
    - share: 2
      samples: [256, 8192]
      favour: {NOISE: 4, UNKNOWN: 1.3}
    - share: 5
      samples: [3000, 6000]
      favour: {NOISE: 2.4, CW: 0.8, FM: 1.3, AM: 1.2, UNKNOWN: 1.3, 16QAM: 1.4, 32QAM: 1.4, 64QAM: 1.4, 256QAM: 1.4, 16APSK: 1.4, 32APSK: 1.4}
      conditions: {snr_db: [-12, 25], bandwidth: [0.015, 0.55], impaired: 0.6, bursts: 0.03}
    # Signals that the detector has found and extracted, as it does real ones.
    - share: 2
      samples: [2048, 32768]
      detect: true
      favour: {NOISE: 3, CW: 2, OOK: 2, 2FSK: 2, MSK: 2, 4FSK: 1.5, SSB: 1.5, FM: 1.5, OFDM: 1.5, UNKNOWN: 1.2}
      conditions: {bandwidth: [0.01, 1.1], bursts: 0.55, shortest_burst: 0.03, impaired: 0.85, spurs: 0.15}
    # Narrow ones, and the spurs that they must be told from.
    - share: 0.17
      samples: [32768, 131072]
      detect: true
      favour: {NOISE: 5, CW: 6, OOK: 2, 2FSK: 2, FM: 2, AM: 2, SSB: 2, UNKNOWN: 0.5}
      conditions: {snr_db: [-25, 50], bandwidth: [0.002, 0.15], bursts: 0.4, impaired: 0.85}
    # Those that leave no floor to be seen.
    - share: 0.1
      samples: [16384, 65536]
      detect: true
      favour: {NOISE: 6, OFDM: 16, MSK: 2, FM: 2, CW: 0}
      conditions: {snr_db: [-3, 35], bandwidth: [0.6, 1.15], bursts: 0.1, impaired: 0.85, spurs: 0.4}
    # Whole bands: neighbours, slow signals in pieces, and a receiver's passband and spurs.
    - {share: 0.1, detect: bands}
schedule: {epochs: 10, batch: 1024, learning_rate: 0.002, weight_decay: 0.1}
