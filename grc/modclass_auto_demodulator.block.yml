id: modclass_auto_demodulator
label: Auto Demodulator
category: '[Modulation Classifier]'

parameters:
- id: sample_rate
  label: Sample Rate (S/s)
  dtype: real
  default: samp_rate
- id: labels
  label: Labels or Systems
  dtype: string
  default: ''
  options: [
    '', 'am,fm',
    CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK, 16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK,
    2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP,
    carrier, am, fm, ask, psk, qam, fsk, ofdm, chirp,
    5G NR, ACARS, AIS, ALE, AX.25, Bluetooth LE, D-STAR, DAB, DECT, DFM, DMR, dPMR, DVB-S2, DVB-T, FLEX,
    FM broadcast, FT4, FT8, GSM, HFDL, IEEE 802.15.4, Inmarsat Aero, LoRa, LTE, M17, Meteor LRPT, Mode S, Morse,
    NAVTEX, NOAA APT, NXDN, P25, POCSAG, PSK31, RS41, RTTY, SSTV, STANAG 4285, System Fusion, TETRA, VDL2, Wi-Fi,
    Wireless M-Bus, WSPR, Z-Wave,
  ]
  option_labels: [All, Any voice]
- id: frequency
  label: Frequency (Hz)
  dtype: raw
  default: None
- id: center_freq
  label: Center Freq (Hz)
  dtype: raw
  default: None
  hide: part
- id: window_seconds
  label: Window (s)
  dtype: real
  default: '1.0'
  hide: part
- id: model
  label: Model
  dtype: enum
  default: default
  options: [default, folder]
  option_labels: [default, Your own]
- id: folder
  label: Model Folder
  dtype: dir_select
  hide: ${ 'none' if model == 'folder' else 'all' }
- id: systems
  label: Your Systems
  dtype: dir_select
  hide: part

inputs:
- domain: stream
  dtype: complex
outputs:
- domain: stream
  dtype: float
  label: audio
- domain: message
  id: symbols
  optional: true
- domain: message
  id: bits
  optional: true

asserts:
- ${ sample_rate > 0 and window_seconds > 0 }
- ${ model != 'folder' or folder != '' }

templates:
  imports: from gnuradio import modclass
  make: modclass.auto_demodulator(${sample_rate}, ${labels}, ${frequency}, ${center_freq}, ${window_seconds}, ${ folder if model == 'folder' else repr(str(model)) }, ${systems})
  callbacks:
  - set_labels(${labels})
  - set_frequency(${frequency})
  - set_center_freq(${center_freq})

documentation: |
  Finds the signals in a stream, and demodulates those that are wanted. Pick a label, a family or a
  system from the list, or type several with commas between. Frequency keeps only the signal that
  covers it: on the air if Center Freq is given, and otherwise as an offset.

  The output is audio at 48 kHz: the strongest wanted AM, FM or SSB signal until that ends, and silence
  while there is none. Each digital signal goes out on symbols and on bits, as one PDU for a burst and
  about one a second for a long transmission.

  It holds the stream back by up to Window, so that a signal is demodulated from its first sample.

  Your Systems: a folder of YAML files to add to the catalogue.

file_format: 1
