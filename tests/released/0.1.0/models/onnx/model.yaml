format: 1
architecture: exported
labels: [A, B]
input: {kind: iq, samples: 64}
arguments: {channels: last, output: probabilities}
