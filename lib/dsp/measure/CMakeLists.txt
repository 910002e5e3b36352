target_sources(modclass-dsp PRIVATE
    eye.cc
    filters.cc
    linear_clock.cc
    tracking.cc
    waveform.cc)
