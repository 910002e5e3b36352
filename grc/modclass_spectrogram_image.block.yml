id: modclass_spectrogram_image
label: Spectrogram Image
category: '[Modulation Classifier]'

parameters:
- id: fft_size
  label: FFT Size (bins)
  dtype: int
  default: '256'
- id: rows
  label: Rows (spectra)
  dtype: int
  default: '128'
- id: height
  label: Height (pixels)
  dtype: int
  default: '0'
  hide: part
- id: width
  label: Width (pixels)
  dtype: int
  default: '0'
  hide: part
- id: dynamic_range_db
  label: Range (dB)
  dtype: real
  default: '80'
- id: top_db
  label: Top (dB)
  dtype: real
  default: '0'
  hide: part
- id: colour_map
  label: Colour Map
  dtype: string
  default: none
  options: [none, viridis, jet, inferno]
- id: grey
  label: Grey By
  dtype: enum
  default: average
  options: [average, maximum, red, green, blue, colour]
  option_labels: [Average, Maximum, Red, Green, Blue, Keep colour]
  hide: ${ 'all' if colour_map == 'none' else 'none' }
- id: binary
  label: Binary
  dtype: bool
  default: 'False'
  options: ['False', 'True']
  option_labels: ['No', 'Yes']
  hide: part

inputs:
- domain: stream
  dtype: float
  vlen: ${ fft_size }
outputs:
- domain: stream
  dtype: float
  vlen: ${ (3 if grey == 'colour' and colour_map != 'none' else 1) * (height or rows) * (width or fft_size) }

asserts:
- ${ fft_size > 0 and rows > 0 and fft_size * rows <= 2**24 }
- ${ height >= 0 and rows % (height or rows) == 0 }
- ${ width >= 0 and fft_size % (width or fft_size) == 0 }
- ${ dynamic_range_db > 0 }

templates:
  imports: from gnuradio import modclass
  make: modclass.spectrogram_image(${fft_size}, ${rows}, height=${height}, width=${width}, dynamic_range_db=${dynamic_range_db}, top_db=${top_db}, colour_map=${colour_map}, grey='${grey}', binary=${binary})
  callbacks:
  - set_style(dynamic_range_db=${dynamic_range_db}, top_db=${top_db}, colour_map=${colour_map}, binary=${binary})

documentation: |
  Makes one image, with values from 0 to 1, of each Rows vectors from STFT. The defaults are those of
  the shipped image models; a model is right only on the style that it was trained on.
  The rows that are left when the input ends are repeated to fill a last image.

  Height and Width average the image down, and must divide Rows and FFT Size; 0 keeps them.

  Levels from Top down through Range become 1 down to 0. Colour Map is any of matplotlib's, and Grey
  By turns its colours into one channel. Binary makes each pixel 0 or 1.

file_format: 1
