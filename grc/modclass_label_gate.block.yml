id: modclass_label_gate
label: Label Gate
category: '[Modulation Classifier]'

parameters:
- id: sample_rate
  label: Sample Rate
  dtype: real
  default: samp_rate
- id: labels
  label: Labels
  dtype: string
  default: FM
- id: least_confidence
  label: Least Confidence
  dtype: real
  default: '0.5'
- id: drop
  label: When Shut
  dtype: enum
  default: 'False'
  options: ['False', 'True']
  option_labels: [Send zeros, Drop samples]
- id: margin
  label: Margin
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
  psk...) or systems (DMR, AIS...), with commas between. A system passes once it is confirmed.

  It classifies the stream itself and holds it back by up to Window, so a burst passes from its first
  sample, with Margin more on either side. The tag modclass_label marks each opening.

  Your Systems: a folder of YAML files to add to the catalogue.

file_format: 1
