description: The challenge's ResNet.
architecture: resnet
arguments: {pool: 2}
input: {kind: iq, samples: 1024}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012}
augment: rotation_flip
schedule: {epochs: 5, epoch_size: 1000000, batch: 512, learning_rate: 0.005}
