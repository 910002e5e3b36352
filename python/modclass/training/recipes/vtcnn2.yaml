description: O'Shea's CNN of 2016, briefly trained.
architecture: vtcnn2
arguments: {dropout: 0}
input: {kind: iq, samples: 128}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 11000, batch: 64, learning_rate: 0.001}
