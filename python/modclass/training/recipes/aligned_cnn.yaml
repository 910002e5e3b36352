description: A CNN behind an estimate of the carrier phase.
architecture: aligned_cnn
input: {kind: iq, samples: 128}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012}
augment: rotation_flip
schedule: {epochs: 5, epoch_size: 1000000, batch: 1024, learning_rate: 0.006}
