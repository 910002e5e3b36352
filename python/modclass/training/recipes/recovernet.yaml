description: A denoising autoencoder, and a classifier on its code.
architecture: recovernet
input: {kind: iq, samples: 1024}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012}
augment: rotation_flip
pretraining: {epochs: 10, epoch_size: 60000, batch: 256, learning_rate: 0.004, weight_decay: 0}
schedule: {epochs: 5, epoch_size: 400000, batch: 512, learning_rate: 0.006}
