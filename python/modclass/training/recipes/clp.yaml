description: A CNN and an LSTM in parallel.
architecture: clp
input: {kind: iq, samples: 128}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012}
augment: rotation_flip
schedule: {epochs: 5, epoch_size: 1000000, batch: 1024, learning_rate: 0.005, gradient_limit: 1}
