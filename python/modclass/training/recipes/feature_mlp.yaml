description: The default model's design, on the data of the published ones.
architecture: feature_mlp
input: {kind: features}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012, share: 0.6}
schedule: {epochs: 5, epoch_size: 600000, batch: 1024, weight_decay: 0.1}
