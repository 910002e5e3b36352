description: The published CNN on a 64 by 64 spectrogram.
architecture: image_cnn
input: {kind: image, fft_size: 64, hop: 15, rows: 64, style: {dynamic_range_db: 50}}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012, share: 0.4}
schedule: {epochs: 5, epoch_size: 400000, batch: 512, learning_rate: 0.003}
