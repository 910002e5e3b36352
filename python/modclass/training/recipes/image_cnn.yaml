description: The published CNN on a 64 by 64 spectrogram, briefly trained.
architecture: image_cnn
input: {kind: image, fft_size: 64, hop: 15, rows: 64, style: {dynamic_range_db: 50}}
seed: 6
data: {preset: challenge, examples: 100000, held_out: 0.12}
schedule: {epochs: 10, epoch_size: 24000, batch: 64, learning_rate: 0.002}
