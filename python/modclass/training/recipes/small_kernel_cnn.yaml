description: Stacked small kernels, briefly trained.
architecture: small_kernel_cnn
input: {kind: iq, samples: 128}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 85000, batch: 128, learning_rate: 0.004}
