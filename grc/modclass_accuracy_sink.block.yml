id: modclass_accuracy_sink
label: Accuracy Sink
category: '[Modulation Classifier]'

parameters:
- id: longest_delay
  label: Longest Delay (samples)
  dtype: int
  default: 2**20
- id: report_seconds
  label: Report Every (s)
  dtype: real
  default: '5'

inputs:
- domain: stream
  dtype: complex
  label: sent
- domain: message
  id: results
  optional: false

asserts:
- ${ longest_delay >= 0 and report_seconds >= 0 }

templates:
  imports: from gnuradio import modclass
  make: modclass.accuracy_sink(${longest_delay}, ${report_seconds})

documentation: |
  Prints how many results agree with the labels that Labelled Signal Source sent. It finds the delay
  of the link, up to Longest Delay samples either way, and does not score results next to a change of
  label.

file_format: 1
