description: Two LSTM layers of 128 on amplitude and phase.
architecture: lstm
arguments: {width: 128, dropout: 0}
input: {kind: amplitude_phase, samples: 128}
seed: 6
data: {preset: challenge, examples: 150000, held_out: 0.08}
augment: rotation_flip
schedule: {epochs: 10, epoch_size: 39000, batch: 48, learning_rate: 0.002, gradient_limit: 1}
