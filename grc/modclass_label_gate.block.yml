id: modclass_label_gate
label: Label Gate
category: '[Modulation Classifier]'

parameters:
- id: sample_rate
  label: Sample Rate (S/s)
  dtype: real
  default: samp_rate
- id: labels
  label: Labels or Systems
  dtype: string
  default: FM
  options: [
    CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK, 16QAM, 32QAM, 64QAM, 256QAM, 16APSK, 32APSK,
    2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP, UNKNOWN,
    carrier, am, fm, ask, psk, qam, fsk, ofdm, chirp,
    5G NR, ACARS, AIS, ALE, AX.25, Bluetooth LE, D-STAR, DAB, DECT, DFM, DMR, dPMR, DVB-S2, DVB-T, FLEX,
    FM broadcast, FT4, FT8, GSM, HFDL, IEEE 802.15.4, Inmarsat Aero, LoRa, LTE, M17, Meteor LRPT, Mode S, Morse,
    NAVTEX, NOAA APT, NXDN, P25, POCSAG, PSK31, RS41, RTTY, SSTV, STANAG 4285, System Fusion, TETRA, VDL2, Wi-Fi,
    Wireless M-Bus, WSPR, Z-Wave,
  ]
- id: least_confidence
  label: Least Confidence (0 to 1)
  dtype: real
  default: '0.5'
- id: drop
  label: When Shut
  dtype: enum
  default: 'False'
  options: ['False', 'True']
  option_labels: [Send zeros, Drop samples]
- id: margin
  label: Margin (samples)
  dtype: int
  default: '256'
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
  options: [default, spectrogram, folder]
  option_labels: [default, spectrogram, Your own]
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
  dtype: complex

asserts:
- ${ sample_rate > 0 }
- ${ model != 'folder' or folder != '' }
- ${ 0 <= least_confidence <= 1 }
- ${ margin >= 0 and window_seconds > 0 }

templates:
  imports: from gnuradio import modclass
  make: modclass.label_gate(${sample_rate}, ${labels}, ${least_confidence}, ${drop}, ${margin}, ${window_seconds}, ${ folder if model == 'folder' else repr(str(model)) }, ${systems})
  callbacks:
  - set_labels(${labels})
  - set_least_confidence(${least_confidence})

documentation: |
  Passes a stream only while it holds a signal with one of the Labels, which may be families (fsk,
  psk...) or systems (DMR, AIS...). Pick one from the list, or type several with commas between. A system
  passes once it is confirmed.

  It classifies the stream itself and holds it back by up to Window, so a burst passes from its first
  sample, with Margin more on either side. The tag modclass_label marks each opening.

  Your Systems: a folder of YAML files to add to the catalogue.

file_format: 1
