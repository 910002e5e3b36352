seed: 1
shard: 20000
learning_rate: 0.004
# Each round searches new bands with the judge of the round before, since what is put to a judge depends on its answers.
rounds:
  - {shards: 6, epochs: 10}
  - {shards: 24, epochs: 10}
