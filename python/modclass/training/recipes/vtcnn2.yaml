description: O'Shea's CNN of 2016.
architecture: vtcnn2
arguments: {dropout: 0}
input: {kind: iq, samples: 128}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012}
augment: rotation_flip
schedule: {epochs: 5, epoch_size: 500000, batch: 512, learning_rate: 0.001}
