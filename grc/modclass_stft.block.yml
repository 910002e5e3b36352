id: modclass_stft
label: STFT
category: '[Modulation Classifier]'

parameters:
- id: fft_size
  label: FFT Size (bins)
  dtype: int
  default: '256'
- id: hop
  label: Hop (samples)
  dtype: int
  default: '256'

inputs:
- domain: stream
  dtype: complex
outputs:
- domain: stream
  dtype: float
  vlen: ${ fft_size }

asserts:
- ${ 4 <= fft_size <= 2**20 and fft_size % 2 == 0 }
- ${ 1 <= hop <= 2**20 }

templates:
  imports: from gnuradio import modclass
  make: modclass.stft(${fft_size}, ${hop})

documentation: |
  Power spectra of Hann-windowed frames, Hop samples apart, in dB with DC in the middle. A tone of
  amplitude 1 on a bin reads 0 dB.

  A tag goes to the vector whose hop holds it.

file_format: 1
