description: The LSTM of the augmentation study at its published size and schedule. It takes a day on one core.
architecture: lstm
input: {kind: amplitude_phase, samples: 128}
seed: 7
data: {preset: radioml2016, examples: 220000, shard: 5500}
augment: rotation_flip
schedule: {epochs: 80, batch: 128, learning_rate: 0.001, weight_decay: 0, gradient_limit: 1}
