id: modclass_classifier_sink
label: Classifier Sink
category: '[Modulation Classifier]'

parameters:
- id: input
  label: Input
  dtype: enum
  default: iq
  options: [iq, image, pdu]
  option_labels: [IQ stream, Images, IQ PDUs]
- id: model
  label: Model
  dtype: enum
  default: default
  options: [default, spectrogram, spectrogram_five, radioml, folder]
  option_labels: [default, spectrogram, spectrogram_five, radioml, Your own]
- id: folder
  label: Model Folder
  dtype: dir_select
  hide: ${ 'none' if model == 'folder' else 'all' }
- id: frame_size
  label: Frame Size (samples)
  dtype: int
  default: '4096'
  hide: ${ 'none' if input == 'iq' else 'all' }
- id: image_shape
  label: Image Shape (pixels)
  dtype: int_vector
  default: '[1, 128, 256]'
  hide: ${ 'none' if input == 'image' else 'all' }
- id: sample_rate
  label: Sample Rate (S/s)
  dtype: real
  default: samp_rate
  hide: ${ 'all' if input == 'pdu' else 'none' }
- id: center_freq
  label: Center Freq (Hz)
  dtype: raw
  default: None
  hide: ${ 'all' if input == 'pdu' else 'none' }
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
- id: callback
  label: Callback
  dtype: raw
  default: None
  hide: part
- id: systems
  label: Your Systems
  dtype: dir_select
  hide: ${ 'part' if input == 'pdu' else 'all' }

inputs:
- domain: stream
  dtype: ${ 'float' if input == 'image' else 'complex' }
  vlen: ${ image_shape[0] * image_shape[1] * image_shape[2] if input == 'image' else 1 }
  multiplicity: ${ 0 if input == 'pdu' else 1 }
- domain: message
  id: pdus
  optional: true
  hide: ${ input != 'pdu' }
- domain: message
  id: command
  optional: true
  hide: ${ input == 'pdu' }
outputs:
- domain: message
  id: results
  optional: true

asserts:
- ${ sample_rate > 0 }
- ${ center_freq is None or abs(center_freq) < 1e12 }
- ${ model != 'folder' or folder != '' }
- ${ 32 <= frame_size <= 65536 }
- ${ len(image_shape) == 3 }
- ${ input != 'image' or model != 'default' }
- ${ input != 'image' or augment == 'none' }

templates:
  imports: from gnuradio import modclass
  make: modclass.classifier_sink(${ folder if model == 'folder' else repr(str(model)) }, '${input}', ${sample_rate}, ${center_freq}, ${frame_size}, ${image_shape}, ${live}, '${device}', ${callback}, ${settling}, augment='${augment}', systems=${systems})
  callbacks:
  - set_sample_rate(${sample_rate})
  - set_center_freq(${center_freq})
  - set_model(${ folder if model == 'folder' else repr(str(model)) })
  - set_systems(${systems})
  - set_settling(${settling})

documentation: |
  Names the modulation of what it is given, and sends a PDU for each verdict: (dictionary of label,
  confidence, offset_hz, bandwidth_hz, snr_db, symbol_rate_hz..., class probabilities).

  IQ stream: each frame is taken to hold one signal. Images: from Spectrogram Image, with the
  model "spectrogram", or "spectrogram_five" if the signal can only be OOK, 2FSK, BPSK, AM or FM; Image
  Shape is [channels, height, width]. IQ PDUs: from Signal Detector, or any with the keys
  sample_rate and center_frequency.

  Sample Rate and Center Freq give way to the tags rx_rate and rx_freq; rx_time dates the results.
  Center Freq None is unknown. Retunes may also be sent to the port "command" as (freq . hertz).

  Live: set it behind a radio. The block then sheds work that it cannot keep up with, and says so;
  otherwise it holds up the source and loses nothing.

  Augment: averages the results over 4 or 8 altered copies of the samples, and takes that many times as long.

  Model Folder also takes an exported .onnx, .pt2 or .pt file, or a name from `modclass models`.

  Callback: a Python function that is given each result as an object.

file_format: 1
