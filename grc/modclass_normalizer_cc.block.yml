id: modclass_normalizer_cc
label: Normalizer
category: '[Modulation Classifier]'

parameters:
- id: mode
  label: Mode
  dtype: string
  default: rms
  options: [rms, peak, minmax]
  option_labels: [RMS, Peak, Min-max]
- id: window
  label: Window (samples)
  dtype: int
  default: '32768'

inputs:
- domain: stream
  dtype: complex
outputs:
- domain: stream
  dtype: complex

asserts:
- ${ 1 <= window <= 2**22 }

templates:
  imports: from gnuradio import modclass
  make: modclass.normalizer_cc(${mode}, ${window})
  callbacks:
  - set_mode(${mode})

documentation: |
  Scales each window of a complex stream by that window's own level.

  RMS gives a mean power of 1, and Peak a largest magnitude of 1. Min-max puts both rails in [0, 1]
  with one offset and one scale, which adds DC.

  In the image chain, make Window the span of one image: Hop x Rows.

file_format: 1
