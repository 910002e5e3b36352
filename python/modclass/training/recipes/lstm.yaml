description: Two LSTM layers of 128 on amplitude and phase.
architecture: lstm
arguments: {width: 128, dropout: 0}
input: {kind: amplitude_phase, samples: 128}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012}
augment: rotation_flip
schedule: {epochs: 5, epoch_size: 500000, batch: 512, learning_rate: 0.004, gradient_limit: 1}
