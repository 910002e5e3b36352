name: FM broadcast
description: Stereo sound on VHF. A mono station has no structure to confirm it
sources:
  - GNU Radio 3.10, gr-analog/python/analog/wfm_rcv_pll.py
bands_mhz: [[76, 108]]
modes:
  - modulation: FM
    bandwidth_hz: [36000, 320000]
    tone: {name: stereo pilot at 19 kHz, frequency_hz: 19000, swing: [2000, 12000]}
