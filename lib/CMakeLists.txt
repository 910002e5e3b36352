add_subdirectory(dsp)

# What the C++ blocks share with the Python ones.
add_library(modclass-streams STATIC scheduling.cc detection_pdu.cc tuning.cc)
target_link_libraries(modclass-streams PUBLIC modclass-dsp gnuradio::gnuradio-runtime)

add_library(gnuradio-modclass SHARED normalizer_cc.cc signal_detector.cc stft.cc)
target_include_directories(gnuradio-modclass PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${MODCLASS_INCLUDE_DIR}>)
target_compile_features(gnuradio-modclass INTERFACE cxx_std_17)
target_link_libraries(gnuradio-modclass PUBLIC gnuradio::gnuradio-runtime PRIVATE modclass-streams)

set(package_dir ${MODCLASS_LIBRARY_DIR}/cmake/gnuradio-modclass)
install(TARGETS gnuradio-modclass EXPORT gnuradio-modclassTargets DESTINATION ${MODCLASS_LIBRARY_DIR})
install(EXPORT gnuradio-modclassTargets NAMESPACE gnuradio:: DESTINATION ${package_dir})
install(FILES ../cmake/gnuradio-modclassConfig.cmake DESTINATION ${package_dir})
install(DIRECTORY ../include/ DESTINATION ${MODCLASS_INCLUDE_DIR})
