description: The LSTM of the augmentation study, trained on a rebuilt RadioML 2016.10a.
architecture: lstm
arguments: {dropout: 0.1}
input: {kind: amplitude_phase, samples: 128}
seed: 7
data: {preset: radioml2016, examples: 440000, shard: 2200, held_out: 0.02, least_snr_db: -8}
augment: rotation_flip
schedule: {epochs: 5, epoch_size: 1000000, batch: 512, learning_rate: 0.004, gradient_limit: 1}
