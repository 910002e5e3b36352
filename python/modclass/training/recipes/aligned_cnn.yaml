description: A CNN behind an estimate of the carrier phase, briefly trained.
architecture: aligned_cnn
input: {kind: iq, samples: 128}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 80000, batch: 128, learning_rate: 0.004}
