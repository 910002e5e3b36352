description: RadioML 2016.10a's 11 classes in 128 samples, trained on a rebuilt set.
architecture: aligned_cnn
input: {kind: iq, samples: 128}
seed: 7
data: {preset: radioml2016, examples: 440000, shard: 2200, held_out: 0.02, least_snr_db: -8}
augment: rotation_flip
schedule: {epochs: 5, epoch_size: 600000, batch: 1024, learning_rate: 0.006}
