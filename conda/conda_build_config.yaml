# conda-build reads brackets at the end of a line as a selector, so these lists are written out.
gnuradio_core:
  - "3.10.12"
numpy:
  - "2"
python:
  - "3.12"
