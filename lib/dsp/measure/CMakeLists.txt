target_sources(modclass-dsp PRIVATE
    eye.cc
    linear_clock.cc
    waveform.cc)
