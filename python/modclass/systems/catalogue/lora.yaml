name: LoRa
description: Chirp spread spectrum for sensors
sources:
  - https://github.com/tapparelj/gr-lora_sdr/blob/061d0d5c82/lib/modulate_impl.cc
bands_mhz: [[433, 435], [470, 510], [863, 928]]
modes:
  - modulation: CHIRP
    bandwidth_hz: [44000, 750000]
    chirps:
      bandwidth_hz: [62500, 125000, 250000, 500000]
      spreading_factors: [6, 12]
