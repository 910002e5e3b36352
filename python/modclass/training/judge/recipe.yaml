seed: 1
shard: 5000
learning_rate: 0.004
# Each round searches new bands with the judge of the round before, since what is put to a judge depends on its answers.
rounds:
  - {shards: 32, epochs: 12, batch: 1024}
  - {shards: 96, epochs: 12, batch: 2048}
  - {shards: 400, epochs: 30, batch: 4096}
