gnuradio_core: ["3.10.11"]
python: ["3.11"]
numpy: ["2"]
