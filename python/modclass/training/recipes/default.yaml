description: Measured features into a small network. Any bandwidth, offset and gain.
seed: 1
architecture: feature_mlp
arguments: {width: 512, depth: 3, dropout: 0.1}
input: {kind: features}
data:
  examples: 500000
  sources:
    # Frames, as model.predict() and classifier_sink are given them.
    - {share: 2, samples: [256, 8192]}
    - {share: 4, samples: [3000, 6000], conditions: {bandwidth: [0.03, 0.6], impaired: 0.65, bursts: 0.05}}
    # Signals that the detector has found and extracted, as it does real ones.
    - {share: 3, samples: [2048, 32768], detect: true, conditions: {bursts: 0.5, impaired: 0.85}}
    - {share: 0.6, samples: [32768, 131072], detect: true, conditions: {bandwidth: [0.002, 0.95], bursts: 0.4, impaired: 0.85}}
schedule: {epochs: 12, batch: 512, learning_rate: 0.002, weight_decay: 0.1}
