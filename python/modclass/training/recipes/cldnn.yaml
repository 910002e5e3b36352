description: The challenge's CLDNN.
architecture: cldnn
input: {kind: iq, samples: 1024}
seed: 6
data: {preset: challenge, examples: 150000, held_out: 0.08}
augment: rotation_flip
schedule: {epochs: 10, epoch_size: 27000, batch: 48, learning_rate: 0.004, gradient_limit: 1}
