id: modclass_normalizer
label: Vector Normalizer
category: '[Modulation Classifier]'

parameters:
- id: type
  label: Type
  dtype: enum
  default: complex
  options: [complex, float]
- id: vlen
  label: Vector Length (items)
  dtype: int
  default: '4096'
- id: mode
  label: Mode
  dtype: string
  default: rms
  options: [rms, peak, minmax]
  option_labels: [RMS, Peak, Min-max]

inputs:
- domain: stream
  dtype: ${ type }
  vlen: ${ vlen }
outputs:
- domain: stream
  dtype: ${ type }
  vlen: ${ vlen }

asserts:
- ${ vlen > 0 }

templates:
  imports: from gnuradio import modclass
  make: modclass.normalizer(${vlen}, ${mode}, ${type})
  callbacks:
  - set_mode(${mode})

documentation: |
  Scales each vector on its own: to a mean power of 1, to a peak of 1, or into [0, 1].

file_format: 1
