id: modclass_signal_detector
label: Signal Detector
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
- id: live
  label: Live
  dtype: bool
  default: 'False'
  options: ['False', 'True']
  option_labels: ['No', 'Yes']
- id: settling
  label: Settling (s)
  dtype: real
  default: '0.01'
  hide: part
- id: whole
  label: Whole Signals
  dtype: bool
  default: 'False'
  options: ['False', 'True']
  option_labels: ['No', 'Yes']
  hide: part
- id: backdrops
  label: Backdrops
  dtype: bool
  default: 'False'
  options: ['False', 'True']
  option_labels: ['No', 'Yes']
  hide: part

inputs:
- domain: stream
  dtype: complex
- domain: message
  id: command
  optional: true
outputs:
- domain: message
  id: pdus
  optional: true

asserts:
- ${ sample_rate > 0 }
- ${ center_freq is None or abs(center_freq) < 1e12 }
- ${ 0 <= settling <= 60 }

templates:
  imports: from gnuradio import modclass
  make: modclass.signal_detector(${sample_rate}, ${center_freq}, ${live}, ${settling}, ${whole}, ${backdrops})
  callbacks:
  - set_sample_rate(${sample_rate})
  - set_center_freq(${center_freq})
  - set_settling(${settling})

documentation: |
  Finds the signals in a stream, with no threshold to set, and sends each as a tuned and decimated IQ
  PDU. A long signal gives an excerpt each tenth of a second under one id; its last PDU has "final"
  set and may be empty.

  Sample Rate and Center Freq give way to the tags rx_rate and rx_freq; rx_time dates the results.
  Center Freq None is unknown. Retunes may also be sent to the port "command" as (freq . hertz).

  Live: set it behind a radio. The block then sheds work that it cannot keep up with, and says so;
  otherwise it holds up the source and loses nothing.

  Whole Signals: send every sample, with a lead-in and a tail, and not excerpts.

  Backdrops: also send steady power that fills the band, which only a classifier can tell from noise.

file_format: 1
