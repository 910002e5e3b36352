description: Two LSTM layers of 128 on amplitude and phase, briefly trained.
architecture: lstm
arguments: {width: 128, dropout: 0}
input: {kind: amplitude_phase, samples: 128}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 7500, batch: 32, learning_rate: 0.0015, gradient_limit: 1}
