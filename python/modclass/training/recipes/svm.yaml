description: Expert features into support vector machines.
architecture: svm
input: {kind: expert, samples: 1024}
seed: 6
data: {preset: challenge, examples: 1000000, held_out: 0.012, share: 0.05}
