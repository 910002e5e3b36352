description: Spectrogram images of the five published modulations and noise. It calls any other signal one of them.
seed: 2
architecture: pooled_image_cnn
arguments: {depth: 5, textures: 16, width: 48, kernel: 5, hidden: 128}
labels: [NOISE, OOK, 2FSK, BPSK, AM, FM]
input: {kind: image, fft_size: 256, hop: 256, rows: 128}
data:
  examples: 80000
  shard: 1000
  sources:
    # Every bandwidth, offset and fault.
    - share: 2
      samples: [32768, 32768]
      conditions: {snr_db: [-12, 50], bandwidth: [0.01, 0.7], impaired: 0.85, bursts: 0.4, shortest_burst: 0.1, spurs: 0.35}
    # Strong and narrow, as nearby transmitters are.
    - share: 1.5
      samples: [32768, 32768]
      favour: {NOISE: 0.5, OOK: 1.6, 2FSK: 1.4}
      conditions: {snr_db: [5, 55], bandwidth: [0.003, 0.08], impaired: 0.95, bursts: 0.5, shortest_burst: 0.1, spurs: 0.35}
    - share: 1
      samples: [32768, 32768]
      favour: {NOISE: 0.5, OOK: 1.6, 2FSK: 2}
      conditions: {snr_db: [10, 50], bandwidth: [0.04, 0.5], impaired: 0.95, bursts: 0.7, shortest_burst: 0.08, spurs: 0.35}
    # Near the noise, where the shape of the spectrum is all there is to go by.
    - share: 1.5
      samples: [32768, 32768]
      favour: {NOISE: 0.3}
      conditions: {snr_db: [-12, -6], bandwidth: [0.08, 0.45], impaired: 0.1, bursts: 0}
schedule: {epochs: 24, batch: 256, learning_rate: 0.005, weight_decay: 0.05}
