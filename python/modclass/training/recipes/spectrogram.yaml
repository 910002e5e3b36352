description: Spectrogram images into a small CNN, for the image chain.
seed: 2
architecture: image_cnn
arguments: {depth: 3, width: 16, kernel: [3, 7], hidden: 128}
labels: [NOISE, OOK, 2FSK, BPSK, AM, FM]
input: {kind: image, fft_size: 256, hop: 256, rows: 128, style: {height: 64, dynamic_range_db: 80}}
data:
  examples: 80000
  shard: 2000
  sources:
    # Every bandwidth, offset and fault.
    - share: 3
      samples: [32768, 32768]
      conditions: {snr_db: [-12, 50], bandwidth: [0.004, 0.7], impaired: 0.85, bursts: 0.5, shortest_burst: 0.08, spurs: 0.35}
    - share: 1
      samples: [32768, 32768]
      conditions: {snr_db: [-12, 50], bandwidth: [0.003, 0.08], impaired: 0.85, bursts: 0.5, shortest_burst: 0.15, spurs: 0.35}
    # Near the noise, where the shape of the spectrum is all there is to go by.
    - share: 1.5
      samples: [32768, 32768]
      favour: {NOISE: 0.3}
      conditions: {snr_db: [-12, -6], bandwidth: [0.08, 0.35], impaired: 0.15, bursts: 0}
schedule: {epochs: 8, batch: 64, learning_rate: 0.004, weight_decay: 0.05}
