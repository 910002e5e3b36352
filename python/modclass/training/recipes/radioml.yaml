description: RadioML 2016.10a's 11 classes in 128 samples, trained on a rebuilt set.
architecture: aligned_cnn
input: {kind: iq, samples: 128}
seed: 7
data: {preset: radioml2016, examples: 220000, shard: 5500, least_snr_db: -8}
augment: rotation_flip
schedule: {epochs: 14, batch: 128, learning_rate: 0.004}
