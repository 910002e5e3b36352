description: The challenge's CLDNN, briefly trained.
architecture: cldnn
input: {kind: iq, samples: 1024}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 11000, batch: 48, learning_rate: 0.004, gradient_limit: 1}
