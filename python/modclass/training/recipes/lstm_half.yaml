description: Two LSTM layers of 64 on half-length frames, briefly trained.
architecture: lstm
arguments: {width: 64, dropout: 0}
input: {kind: amplitude_phase, samples: 64}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 58000, batch: 64, learning_rate: 0.003, gradient_limit: 1}
