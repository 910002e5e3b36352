description: The LSTM of the augmentation study, trained on a rebuilt RadioML 2016.10a.
architecture: lstm
arguments: {dropout: 0}
input: {kind: amplitude_phase, samples: 128}
seed: 7
data: {preset: radioml2016, examples: 220000, shard: 2200, held_out: 0.02, least_snr_db: -8}
augment: rotation_flip
schedule: {epochs: 10, epoch_size: 60000, batch: 64, learning_rate: 0.003, gradient_limit: 1}
