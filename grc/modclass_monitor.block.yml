id: modclass_monitor
label: Monitor
category: '[Modulation Classifier]'

parameters:
- id: sample_rate
  label: Sample Rate (S/s)
  dtype: real
  default: samp_rate
- id: center_freq
  label: Center Freq (Hz)
  dtype: raw
  default: None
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
- id: live
  label: Live
  dtype: bool
  default: 'False'
  options: ['False', 'True']
  option_labels: ['No', 'Yes']
- id: device
  label: Device
  dtype: enum
  default: cpu
  options: [cpu, cuda]
  option_labels: [CPU, CUDA]
  hide: part
- id: augment
  label: Augment
  dtype: enum
  default: none
  options: [none, rotation, flip, noise, rotation_flip]
  option_labels: ['No', Rotation, Flip, Noise, Rotation and flip]
  hide: part
- id: settling
  label: Settling (s)
  dtype: real
  default: '0.01'
  hide: part
- id: ppm
  label: Correction (ppm)
  dtype: real
  default: '0'
  hide: part
- id: extract
  label: Save IQ In
  dtype: dir_select
  hide: part
- id: callback
  label: Callback
  dtype: raw
  default: None
  hide: part
- id: systems
  label: Your Systems
  dtype: dir_select
  hide: part

inputs:
- domain: stream
  dtype: complex
- domain: message
  id: command
  optional: true
outputs:
- domain: message
  id: results
  optional: true

asserts:
- ${ sample_rate > 0 }
- ${ center_freq is None or abs(center_freq) < 1e12 }
- ${ model != 'folder' or folder != '' }
- ${ 0 <= settling <= 60 }
- ${ abs(ppm) <= 1000 }

templates:
  imports: from gnuradio import modclass
  make: |-
    modclass.monitor(${sample_rate}, ${center_freq}, ${ folder if model == 'folder' else repr(str(model)) }, ${live}, '${device}', ${callback}, ${settling}, ${extract}, '${augment}', ${systems})
    self.${id}.set_ppm(${ppm})
  callbacks:
  - set_sample_rate(${sample_rate})
  - set_center_freq(${center_freq})
  - set_model(${ folder if model == 'folder' else repr(str(model)) })
  - set_systems(${systems})
  - set_settling(${settling})
  - set_ppm(${ppm})

documentation: |
  Finds every signal in a stream and names its modulation: Signal Detector and Classifier Sink in one
  block. Start here.

  Each result is a PDU: (dictionary of label, confidence, center_hz, bandwidth_hz, snr_db,
  symbol_rate_hz, system..., class probabilities). A long signal gives interim records under one id, and then
  one with "final" set.

  Sample Rate and Center Freq give way to the tags rx_rate and rx_freq; rx_time dates the results.
  Center Freq None is unknown. Retunes may also be sent to the port "command" as (freq . hertz).

  Live: set it behind a radio. The block then sheds work that it cannot keep up with, and says so;
  otherwise it holds up the source and loses nothing.

  Save IQ In: a folder for each signal's own samples, as SigMF.

  Augment: averages the results over 4 or 8 altered copies of the samples, and takes that many times as long.

  Model Folder also takes an exported .onnx, .pt2 or .pt file, or a name from `modclass models`.

  Your Systems: a folder of YAML files to add to the catalogue of systems.

  Callback: a Python function that is given each result as an object.

file_format: 1
