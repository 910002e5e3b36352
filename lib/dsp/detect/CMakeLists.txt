target_sources(modclass-dsp PRIVATE
    appearance/appearance.cc
    appearance/portrait.cc
    appearance/spectral.cc
    appearance/surroundings.cc
    appearance/temporal.cc
    backlog.cc
    channeliser.cc
    claims.cc
    dc.cc
    dense.cc
    detector.cc
    extractor.cc
    fit.cc
    floor.cc
    following.cc
    humps.cc
    judge.cc
    ladder.cc
    onsets.cc
    proposer.cc
    rung.cc
    scales.cc
    selector.cc
    timeline.cc
    track.cc
    tracker.cc)

# The judge's weights are compiled in, so that the detector needs no file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS judge.f32)
file(READ judge.f32 weights HEX)
string(REGEX REPLACE "(..)" "0x\\1," weights ${weights})
file(CONFIGURE OUTPUT judge_weights.inc CONTENT ${weights})
target_include_directories(modclass-dsp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
