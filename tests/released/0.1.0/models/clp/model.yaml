format: 1
architecture: clp
labels: [BPSK, CW, NOISE]
input: {samples: 64, kind: iq, scale: rms}
arguments: &id001 {width: 4, memory: 8}
calibration: {temperature: 0.3, unknown_below: 0.4}
description: ''
weights_sha256: a9a8fa24e438fbdcf761ed5a4b1a0a966f6b1d713e4a4ad263e723139223a595
recipe:
  description: ''
  seed: 0
  architecture: clp
  arguments: *id001
  labels: [BPSK, CW, NOISE]
  input: {samples: 64, kind: iq, scale: rms}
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
    preset: null
    files: [easy.npz]
    least_snr_db: -.inf
    held_out: 0.2
    share: 1.0
  augment: none
  schedule: {epochs: 3, batch: 32, learning_rate: 0.005, weight_decay: 0.05, label_smoothing: 0.005,
    epoch_size: 0, gradient_limit: 0.0, patience: 0}
  pretraining: null
  members: []
losses:
  training: [0.8775, 0.2534, 0.1419]
  held_out: [0.8668, 0.2866, 0.1125]
members: []
