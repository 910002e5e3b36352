id: modclass_signal_display
label: QT GUI Signal Display
category: '[Modulation Classifier]'
flags: [python, need_qt_gui]

parameters:
- id: sample_rate
  label: Sample Rate (S/s)
  dtype: real
  default: samp_rate
- id: center_freq
  label: Center Freq (Hz)
  dtype: raw
  default: None
- id: seconds
  label: Time Shown (s)
  dtype: real
  default: '5'
- id: fft_size
  label: FFT Size (bins)
  dtype: int
  default: '1024'
  hide: part
- id: memory_mb
  label: Samples Kept (MB)
  dtype: real
  default: '512'
  hide: part
- id: gui_hint
  label: GUI Hint
  dtype: gui_hint
  hide: part

inputs:
- domain: stream
  dtype: complex
- domain: message
  id: results
  optional: true

asserts:
- ${ sample_rate > 0 }
- ${ center_freq is None or abs(center_freq) < 1e12 }
- ${ 0 < seconds <= 3600 }
- ${ 16 <= fft_size <= 16384 and fft_size % 2 == 0 }
- ${ 16 <= memory_mb <= 2**20 }

templates:
  imports: from gnuradio import modclass
  make: |-
    modclass.signal_display(${sample_rate}, ${center_freq}, ${seconds}, ${fft_size}, ${memory_mb})
    ${gui_hint() % ('self.%s.qwidget()' % id)}
  callbacks:
  - set_sample_rate(${sample_rate})
  - set_center_freq(${center_freq})
  - set_seconds(${seconds})

documentation: |
  A spectrum, a waterfall with a labelled box for each result, and a table of emitters. Give it the
  same stream as the block that makes the results.

  The wheel zooms, a drag pans, Space pauses, and a click selects a signal to look at or save. Zooming
  and saving work from the samples that are kept, at 8 bytes each.

file_format: 1
