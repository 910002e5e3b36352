description: Two LSTM layers of 64 on half-length frames.
architecture: lstm
arguments: {width: 64, dropout: 0}
input: {kind: amplitude_phase, samples: 64}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012}
augment: rotation_flip
schedule: {epochs: 5, epoch_size: 1000000, batch: 1024, learning_rate: 0.006, gradient_limit: 1}
