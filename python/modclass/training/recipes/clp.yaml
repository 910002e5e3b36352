description: A CNN and an LSTM in parallel, briefly trained.
architecture: clp
input: {kind: iq, samples: 128}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 50000, batch: 64, learning_rate: 0.002, gradient_limit: 1}
