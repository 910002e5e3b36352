add_subdirectory(dsp)
