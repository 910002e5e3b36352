description: A small model for the tests.
seed: 3
labels: [NOISE, CW, FM, BPSK, QPSK, 2FSK]
architecture: feature_mlp
arguments: {width: 24, depth: 2, dropout: 1e-1}
input: {kind: features}
augment: none
data:
  examples: 6e3
  shard: 3000
  held_out: 0.05
  sources:
    - {share: 3, samples: [1024, 4096], favour: {NOISE: 2}, conditions: {snr_db: [0, 30], bandwidth: [0.05, 0.4]}}
    - {samples: [4096, 8192], detect: true, favour: {UNKNOWN: 0.1}, conditions: {impaired: 0.3, bursts: 0.5}}
schedule: {epochs: 8, batch: 64, learning_rate: 1e-2, gradient_limit: 1, patience: 3}
