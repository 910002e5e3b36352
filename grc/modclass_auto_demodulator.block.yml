id: modclass_auto_demodulator
label: Auto Demodulator
category: '[Modulation Classifier]'

parameters:
- id: sample_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: labels
  label: Labels
  dtype: string
  default: ''
- id: frequency
  label: Frequency
  dtype: raw
  default: None
- id: center_freq
  label: Center Frequency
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
  Finds the signals in a stream, and demodulates those that are wanted. Labels may hold labels, families
  and systems, with commas between; left empty, it takes all. Frequency keeps only the signal that
  covers it: on the air if Center Frequency is given, and otherwise as an offset.

  The output is audio at 48 kHz: the strongest wanted AM, FM or SSB signal until that ends, and silence
  while there is none. Each digital signal goes out on symbols and on bits, as one PDU for a burst and
  about one a second for a long transmission.

  It holds the stream back by up to Window, so that a signal is demodulated from its first sample.

  Your Systems: a folder of YAML files to add to the catalogue.

file_format: 1
