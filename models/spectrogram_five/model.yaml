format: 1
architecture: pooled_image_cnn
labels: [NOISE, OOK, 2FSK, BPSK, AM, FM]
input:
  kind: image
  fft_size: 256
  hop: 256
  rows: 128
  style: {height: 0, width: 0, dynamic_range_db: 80.0, top_db: 0.0, colour_map: none,
    grey: average, binary: false}
arguments: &id001 {depth: 5, textures: 16, width: 48, kernel: 5, hidden: 128}
calibration: {temperature: 0.997, unknown_below: 0.4}
description: Spectrogram images of the five published modulations and noise. It calls any other signal one of them.
weights_sha256: 483999da56da8e877ca84467c6e8f413d2e000df08df92ab5a9bbd9769952b0c
recipe:
  description: Spectrogram images into a small CNN, for the image chain.
  seed: 2
  architecture: pooled_image_cnn
  arguments: *id001
  labels: [NOISE, OOK, 2FSK, BPSK, AM, FM]
  input:
    kind: image
    fft_size: 256
    hop: 256
    rows: 128
    style: {height: 0, width: 0, dynamic_range_db: 80.0, top_db: 0.0, colour_map: none,
      grey: average, binary: false}
  data:
    examples: 110000
    shard: 2000
    sources:
    - share: 2.0
      samples: [32768, 32768]
      detect: false
      favour: {}
      conditions:
        snr_db: [-12.0, 50.0]
        bandwidth: [0.01, 0.7]
        impaired: 0.85
        bursts: 0.4
        shortest_burst: 0.1
        spurs: 0.35
    - share: 1.5
      samples: [32768, 32768]
      detect: false
      favour: {NOISE: 0.5, OOK: 1.6, 2FSK: 1.4}
      conditions:
        snr_db: [5.0, 55.0]
        bandwidth: [0.003, 0.08]
        impaired: 0.95
        bursts: 0.5
        shortest_burst: 0.1
        spurs: 0.35
    - share: 1.0
      samples: [32768, 32768]
      detect: false
      favour: {NOISE: 0.5, OOK: 1.6, 2FSK: 2.0}
      conditions:
        snr_db: [10.0, 50.0]
        bandwidth: [0.04, 0.5]
        impaired: 0.95
        bursts: 0.7
        shortest_burst: 0.08
        spurs: 0.35
    - share: 1.5
      samples: [32768, 32768]
      detect: false
      favour: {NOISE: 0.3}
      conditions:
        snr_db: [-12.0, -6.0]
        bandwidth: [0.08, 0.45]
        impaired: 0.1
        bursts: 0.0
        shortest_burst: 0.3
        spurs: 0.0
  schedule: {epochs: 10, batch: 64, learning_rate: 0.004, weight_decay: 0.05, label_smoothing: 0.005}
