id: modclass_signal_source
label: Labelled Signal Source
category: '[Modulation Classifier]'

parameters:
- id: labels
  label: Labels
  dtype: string
  default: AM,FM,OOK,BPSK,QPSK,16QAM,2FSK,OFDM,CHIRP
  options: [
    'AM,FM,OOK,BPSK,QPSK,16QAM,2FSK,OFDM,CHIRP',
    NOISE, CW, AM, DSB, SSB, FM, OOK, 4PAM, BPSK, QPSK, OQPSK, PI4QPSK, 8PSK, 16QAM, 32QAM, 64QAM, 256QAM, 16APSK,
    32APSK, 2FSK, MSK, 4FSK, 8FSK, OFDM, CHIRP,
  ]
- id: signals
  label: Signals At Once
  dtype: int
  default: '1'
- id: dwell
  label: Dwell (samples)
  dtype: int
  default: '131072'
- id: snr_db
  label: SNR (dB)
  dtype: real
  default: '20'
- id: bandwidth
  label: Bandwidth (share of rate)
  dtype: real
  default: '0.2'
  hide: ${ 'none' if signals == 1 else 'all' }
- id: impaired
  label: Share Impaired (0 to 1)
  dtype: real
  default: '0'
  hide: part
- id: seed
  label: Seed
  dtype: int
  default: '0'
  hide: part

outputs:
- domain: stream
  dtype: complex

asserts:
- ${ 1 <= signals <= 32 }
- ${ 1024 <= dwell <= 2**24 }
- ${ 0.002 <= bandwidth <= 0.9 }
- ${ 0 <= impaired <= 1 }
- ${ seed >= 0 }

templates:
  imports: from gnuradio import modclass
  make: modclass.signal_source(${labels}, ${signals}, ${dwell}, ${snr_db}, ${bandwidth}, ${impaired}, ${seed})
  callbacks:
  - set_labels(${labels})
  - set_snr_db(${snr_db})

documentation: |
  Plays generated signals in white noise, a new draw every Dwell samples. The first sample of each has
  the tags modclass_label and modclass_truth. Pick a label from the list, or type several with commas
  between.

  SNR is in the signal's own band, and Bandwidth is a share of the sample rate. It does not throttle.

file_format: 1
