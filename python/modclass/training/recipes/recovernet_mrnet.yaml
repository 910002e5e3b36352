description: A denoising autoencoder in front of mrnet.
architecture: recovernet_mrnet
input: {kind: iq, samples: 1024}
seed: 6
data: {preset: challenge, examples: 150000, held_out: 0.08}
augment: rotation_flip
pretraining: {epochs: 6, epoch_size: 20000, batch: 32, learning_rate: 0.004, weight_decay: 0}
schedule: {epochs: 10, epoch_size: 50000, batch: 64, learning_rate: 0.004}
