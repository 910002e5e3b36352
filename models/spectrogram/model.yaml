format: 1
architecture: zoom_cnn
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input:
  kind: image
  fft_size: 256
  hop: 256
  rows: 128
  style: {height: 0, width: 0, dynamic_range_db: 80.0, top_db: 0.0, colour_map: none,
    grey: average, binary: false}
  transform: stft
arguments: {vary: true}
calibration: {temperature: 0.873, unknown_below: 0.4}
description: Spectrogram images of any signal, for the image chain.
weights_sha256: 45b535ba683318e8209fe2a4243966c487313f69788047a888dd50c02f14a9f5
recipe:
  description: Spectrogram images of any signal, for the image chain.
  seed: 2
  architecture: zoom_cnn
  arguments: {vary: true}
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input:
    kind: image
    fft_size: 256
    hop: 256
    rows: 128
    style: {height: 0, width: 0, dynamic_range_db: 80.0, top_db: 0.0, colour_map: none,
      grey: average, binary: false}
    transform: stft
  data:
    examples: 90000
    shard: 1000
    sources:
    - share: 2.5
      samples: [32768, 32768]
      detect: false
      untuned: true
      favour: {NOISE: 3.5, CW: 0.7, AM: 1.0, DSB: 0.2, SSB: 1.0, FM: 2.0, OOK: 4.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 4.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 0.8, CHIRP: 1.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [-6.0, 30.0]
        bandwidth: [0.03, 0.6]
        impaired: 0.9
        bursts: 0.4
        shortest_burst: 0.06
        spurs: 0.3
    - share: 1.5
      samples: [32768, 32768]
      detect: false
      untuned: true
      favour: {NOISE: 1.0, CW: 0.7, AM: 1.0, DSB: 0.2, SSB: 1.0, FM: 2.0, OOK: 4.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 4.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 0.8, CHIRP: 1.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [14.0, 45.0]
        bandwidth: [0.03, 0.6]
        impaired: 0.9
        bursts: 0.45
        shortest_burst: 0.06
        spurs: 0.3
    - share: 2.5
      samples: [32768, 32768]
      detect: false
      untuned: true
      favour: {NOISE: 1.0, CW: 0.7, AM: 1.0, DSB: 0.2, SSB: 1.0, FM: 3.0, OOK: 7.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 6.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 0.2, CHIRP: 1.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [12.0, 50.0]
        bandwidth: [0.006, 0.2]
        impaired: 0.95
        bursts: 0.5
        shortest_burst: 0.06
        spurs: 0.3
    - share: 1.0
      samples: [32768, 32768]
      detect: false
      untuned: true
      favour: {NOISE: 6.0, CW: 0.7, AM: 1.0, DSB: 0.2, SSB: 1.0, FM: 2.0, OOK: 4.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 4.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 25.0, CHIRP: 1.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [2.0, 40.0]
        bandwidth: [0.55, 0.99]
        impaired: 0.9
        bursts: 0.15
        shortest_burst: 0.04
        spurs: 0.2
    - share: 0.6
      samples: [32768, 32768]
      detect: false
      untuned: true
      favour: {NOISE: 0.3, CW: 3.0, AM: 2.0, DSB: 0.2, SSB: 1.0, FM: 6.0, OOK: 25.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 6.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 0.0, CHIRP: 0.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [5.0, 50.0]
        bandwidth: [0.0015, 0.01]
        impaired: 0.95
        bursts: 0.2
        shortest_burst: 0.2
        spurs: 0.3
    - share: 0.8
      samples: [8192, 8192]
      detect: false
      untuned: true
      favour: {NOISE: 3.5, CW: 0.7, AM: 1.0, DSB: 0.2, SSB: 1.0, FM: 2.0, OOK: 4.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 4.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 2.0, CHIRP: 1.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [-2.0, 45.0]
        bandwidth: [0.03, 0.95]
        impaired: 0.9
        bursts: 0.4
        shortest_burst: 0.25
        spurs: 0.2
    - share: 0.8
      samples: [3840, 3840]
      detect: false
      untuned: true
      favour: {NOISE: 3.5, CW: 0.7, AM: 1.0, DSB: 0.2, SSB: 1.0, FM: 2.0, OOK: 4.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 4.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 2.0, CHIRP: 1.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [-2.0, 45.0]
        bandwidth: [0.03, 0.95]
        impaired: 0.9
        bursts: 0.4
        shortest_burst: 0.25
        spurs: 0.2
    - share: 0.8
      samples: [15360, 15360]
      detect: false
      untuned: true
      favour: {NOISE: 3.5, CW: 0.7, AM: 1.0, DSB: 0.2, SSB: 1.0, FM: 2.0, OOK: 4.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 4.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 2.0, CHIRP: 1.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [-2.0, 45.0]
        bandwidth: [0.03, 0.95]
        impaired: 0.9
        bursts: 0.4
        shortest_burst: 0.25
        spurs: 0.2
    - share: 0.5
      samples: [32768, 32768]
      detect: false
      untuned: true
      favour: {NOISE: 3.5, CW: 0.7, AM: 1.0, DSB: 0.2, SSB: 1.0, FM: 2.0, OOK: 4.0,
        4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8, PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4,
        32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1, 2FSK: 4.0,
        MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 0.8, CHIRP: 1.0, UNKNOWN: 0.3}
      conditions:
        snr_db: [-12.0, -4.0]
        bandwidth: [0.05, 0.45]
        impaired: 0.3
        bursts: 0.0
        shortest_burst: 0.3
        spurs: 0.0
    preset: null
    files: []
    least_snr_db: -.inf
    held_out: 0.03
    share: 1.0
  augment: none
  schedule: {epochs: 10, batch: 64, learning_rate: 0.004, weight_decay: 0.1, label_smoothing: 0.02,
    epoch_size: 0, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [1.767, 1.4409, 1.3571, 1.319, 1.2797, 1.2321, 1.1757, 1.1087, 1.0505,
    1.0182]
  held_out: [1.4414, 1.2963, 1.2592, 1.1848, 1.1766, 1.0723, 1.0278, 0.9834, 0.9343,
    0.9206]
members: []
