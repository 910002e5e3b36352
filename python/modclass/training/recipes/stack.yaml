description: The challenge's ensemble, LightGBM over a ResNet and a CLDNN.
architecture: lightgbm_stack
members: [{recipe: resnet}, {recipe: cldnn}]
input: {kind: iq, samples: 1024}
seed: 6
data: {preset: challenge, examples: 150000, held_out: 0.08}
