description: Spectrogram images of any signal, for the image chain.
seed: 2
architecture: zoom_cnn
arguments: {vary: true}
input: {kind: image, fft_size: 256, hop: 256, rows: 128}
data:
  examples: 90000
  shard: 1000
  held_out: 0.03
  sources:
    - share: 2.5
      untuned: true
      samples: [32768, 32768]
      # Where an image cannot tell labels apart, it shares its confidence as they are drawn here: roughly as on the air.
      favour: &on_air
        {NOISE: 3.5, CW: 0.7, AM: 1, DSB: 0.2, SSB: 1, FM: 2, OOK: 4, 4PAM: 0.1, BPSK: 2.5, QPSK: 1.6, OQPSK: 0.8,
         PI4QPSK: 0.7, 8PSK: 0.6, 16QAM: 0.4, 32QAM: 0.05, 64QAM: 0.15, 256QAM: 0.05, 16APSK: 0.1, 32APSK: 0.1,
         2FSK: 4, MSK: 1.4, 4FSK: 1.3, 8FSK: 0.7, OFDM: 0.8, CHIRP: 1, UNKNOWN: 0.3}
      conditions: {snr_db: [-6, 30], bandwidth: [0.03, 0.6], impaired: 0.9, bursts: 0.4, shortest_burst: 0.06, spurs: 0.3}
    - share: 1.5
      untuned: true
      samples: [32768, 32768]
      favour: {<<: *on_air, NOISE: 1}
      conditions: {snr_db: [14, 45], bandwidth: [0.03, 0.6], impaired: 0.9, bursts: 0.45, shortest_burst: 0.06, spurs: 0.3}
    # Strong and narrow, as nearby transmitters are.
    - share: 2.5
      untuned: true
      samples: [32768, 32768]
      favour: {<<: *on_air, NOISE: 1, OOK: 7, 2FSK: 6, FM: 3, OFDM: 0.2}
      conditions: {snr_db: [12, 50], bandwidth: [0.006, 0.2], impaired: 0.95, bursts: 0.5, shortest_burst: 0.06, spurs: 0.3}
    # As wide as the band.
    - share: 1
      untuned: true
      samples: [32768, 32768]
      favour: {<<: *on_air, OFDM: 25, NOISE: 6}
      conditions: {snr_db: [2, 40], bandwidth: [0.55, 0.99], impaired: 0.9, bursts: 0.15, shortest_burst: 0.04, spurs: 0.2}
    # Within a bin or two, so that a pulse may last for many rows.
    - share: 0.6
      untuned: true
      samples: [32768, 32768]
      favour: {<<: *on_air, NOISE: 0.3, CW: 3, OOK: 25, 2FSK: 6, FM: 6, AM: 2, OFDM: 0, CHIRP: 0}
      conditions: {snr_db: [5, 50], bandwidth: [0.0015, 0.01], impaired: 0.95, bursts: 0.2, shortest_burst: 0.2, spurs: 0.3}
    # Shorter than an image, by whole rows, and repeated to fill it.
    - &short
      share: 0.8
      untuned: true
      samples: [8192, 8192]
      favour: {<<: *on_air, OFDM: 2}
      conditions: {snr_db: [-2, 45], bandwidth: [0.03, 0.95], impaired: 0.9, bursts: 0.4, shortest_burst: 0.25, spurs: 0.2}
    - {<<: *short, samples: [3840, 3840]}
    - {<<: *short, samples: [15360, 15360]}
    # Near the noise, where the shape of the spectrum is all there is to go by.
    - share: 0.5
      untuned: true
      samples: [32768, 32768]
      favour: *on_air
      conditions: {snr_db: [-12, -4], bandwidth: [0.05, 0.45], impaired: 0.3, bursts: 0}
schedule: {epochs: 10, batch: 64, learning_rate: 0.004, weight_decay: 0.1, label_smoothing: 0.02}
