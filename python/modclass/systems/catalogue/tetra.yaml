name: TETRA
description: Terrestrial Trunked Radio, with four time slots
sources:
  - https://github.com/osmocom/osmo-tetra/blob/22bb16dfa4/src/phy/tetra_burst.c
bands_mhz: [[380, 470], [806, 870]]
modes:
  - modulation: PI4QPSK
    mistaken_for: [qam]
    bandwidth_hz: [15000, 36000]
    symbol_rate_hz: [18000]
    steps_deg: [45, 135, -45, -135]
    sync:
      every_symbols: [255, 510, 1020]
      words:
        normal training sequence 1: "31003221310"
        normal training sequence 2: "13221003132"
        synchronisation training sequence: "3001213032213001213"
