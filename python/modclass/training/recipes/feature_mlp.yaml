description: The default model's design, on the data of the published ones.
architecture: feature_mlp
input: {kind: features}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, batch: 256, weight_decay: 0.1}
