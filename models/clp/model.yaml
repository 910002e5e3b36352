format: 1
architecture: clp
labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
  16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
input: {samples: 128, kind: iq, scale: rms}
arguments: &id001 {}
calibration: {temperature: 1.03, unknown_below: 0.4}
description: A CNN and an LSTM in parallel, briefly trained.
weights_sha256: 212f36862bfdf2198ed86488046ab5ca1c9a500624c707ddc635f4094daa47f8
recipe:
  description: A CNN and an LSTM in parallel, briefly trained.
  seed: 6
  architecture: clp
  arguments: *id001
  labels: [NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK,
    16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP]
  input: {samples: 128, kind: iq, scale: rms}
  data:
    examples: 100000
    shard: 5000
    sources:
    - share: 1.0
      samples: [4096, 4096]
      detect: false
      favour: {}
      conditions:
        snr_db: [-12.0, 60.0]
        bandwidth: [0.01, 0.95]
        impaired: 0.75
        bursts: 0.15
        shortest_burst: 0.3
        spurs: 0.0
    preset: challenge
    files: []
    least_snr_db: -.inf
    held_out: 0.12
    share: 1.0
  augment: none
  schedule: {epochs: 10, batch: 64, learning_rate: 0.002, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 50000, gradient_limit: 1.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [3.0253, 2.7194, 2.5958, 2.5138, 2.4621, 2.4265, 2.3927, 2.3692, 2.3502,
    2.3418]
  held_out: [2.8502, 2.6683, 2.5905, 2.5372, 2.5161, 2.4628, 2.4372, 2.4202, 2.4063,
    2.4038]
members: []
