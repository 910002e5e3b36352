description: Inception modules, briefly trained.
architecture: inception
input: {kind: iq, samples: 1024}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 27000, batch: 64, learning_rate: 0.004}
