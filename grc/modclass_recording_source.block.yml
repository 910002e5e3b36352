id: modclass_recording_source
label: Recording Source
category: '[Modulation Classifier]'

parameters:
- id: path
  label: File
  dtype: file_open
- id: repeat
  label: Repeat
  dtype: bool
  default: 'False'
  options: ['False', 'True']
  option_labels: ['No', 'Yes']
- id: sample_rate
  label: Sample Rate (S/s)
  dtype: raw
  default: None
  hide: part
- id: center_freq
  label: Center Freq (Hz)
  dtype: raw
  default: None
  hide: part
- id: sample_type
  label: Sample Type
  dtype: string
  default: ''
  options: ['', cf32, cs16, cs8, cu8]
  option_labels: [From the file, cf32, cs16, cs8, cu8]
  hide: part
- id: channel
  label: Channel (from 0)
  dtype: int
  default: '0'
  hide: part

outputs:
- domain: stream
  dtype: complex

asserts:
- ${ sample_rate is None or sample_rate > 0 }
- ${ center_freq is None or abs(center_freq) < 1e12 }

templates:
  imports: from gnuradio import modclass
  make: modclass.recording_source(${path}, ${repeat}, ${sample_rate}, ${center_freq}, ${sample_type}, ${channel})
  callbacks:
  - set_repeat(${repeat})

documentation: |
  Plays a recording (SigMF, audio, NumPy, an SDR program's or raw), with its rate, frequency and time
  as the tags that a USRP would send. The other parameters are for what the file does not tell. It
  does not throttle.

  A real recording, such as mono audio, is played as complex samples at half its rate.

file_format: 1
