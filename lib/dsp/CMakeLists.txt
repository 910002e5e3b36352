add_library(modclass-dsp STATIC band.cc fft.cc memory.cc normalise.cc stft.cc vectors.cc)
add_subdirectory(describe)
add_subdirectory(detect)
add_subdirectory(measure)

target_include_directories(modclass-dsp INTERFACE ..)
target_link_libraries(modclass-dsp
    PUBLIC Volk::volk
    PRIVATE Threads::Threads gnuradio::gnuradio-fft gnuradio::gnuradio-filter fftw3f::fftw3f)

# Lets sums vectorise. It is not given to the linker, which would change the host program's floating-point mode.
target_compile_options(modclass-dsp PRIVATE -ffast-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Keeps several partial sums, as Clang does unasked, so that each addition need not wait for the last.
    target_compile_options(modclass-dsp PRIVATE
        -funroll-loops -fvariable-expansion-in-unroller --param=max-variable-expansions-in-unroller=3
        --param=max-unroll-times=4)
endif()
