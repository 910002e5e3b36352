seed: 1
shard: 20000
learning_rate: 0.004
# Each round searches new bands with the judge of the round before, since what is put to a judge depends on its answers.
rounds:
  - {shards: 4, epochs: 12}
  - {shards: 16, epochs: 8}
  - {shards: 24, epochs: 12, more: {transponder: 3, tuned_in: 5, cell: 2, remote: 2, replies: 1}}
