seed: 1
shard: 5000
learning_rate: 0.004
# Each round searches new bands with the judge of the round before, since what is put to a judge depends on its answers.
rounds:
  - {shards: 8, epochs: 12, batch: 256}
  - {shards: 32, epochs: 12, batch: 512}
  - {shards: 190, epochs: 14, batch: 1024}
