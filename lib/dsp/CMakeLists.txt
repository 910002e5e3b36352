add_library(modclass-dsp STATIC
    band.cc
    fft.cc
    memory.cc
    normalise.cc
    stft.cc
    vectors.cc
    describe/baseband.cc
    describe/carrier.cc
    describe/describe.cc
    describe/envelope.cc
    describe/equaliser.cc
    describe/frequency.cc
    describe/lines.cc
    describe/powers.cc
    describe/sheet.cc
    describe/spectrum.cc
    describe/symbols.cc
    detect/appearance.cc
    detect/channeliser.cc
    detect/claims.cc
    detect/dc.cc
    detect/detector.cc
    detect/extractor.cc
    detect/fit.cc
    detect/floor.cc
    detect/humps.cc
    detect/judge.cc
    detect/ladder.cc
    detect/onsets.cc
    detect/proposer.cc
    detect/scales.cc
    detect/selector.cc
    detect/timeline.cc
    detect/tracker.cc)

# The judge's weights are compiled in, so that the detector needs no file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS detect/judge.f32)
file(READ detect/judge.f32 weights HEX)
string(REGEX REPLACE "(..)" "0x\\1," weights ${weights})
file(CONFIGURE OUTPUT judge_weights.inc CONTENT ${weights})
target_include_directories(modclass-dsp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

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
