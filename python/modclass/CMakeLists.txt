# Two modules, so that classifying a file does not have to start GNU Radio's runtime.
pybind11_add_module(modclass_python NO_EXTRAS bindings/dsp.cc bindings/describe.cc bindings/detect.cc bindings/measure.cc)
target_link_libraries(modclass_python PRIVATE modclass-dsp)

pybind11_add_module(blocks_python NO_EXTRAS bindings/blocks.cc)
target_link_libraries(blocks_python PRIVATE gnuradio-modclass modclass-streams)
match_gnuradio_abi(modclass_python)
match_gnuradio_abi(blocks_python)
file(RELATIVE_PATH to_library /${MODCLASS_PYTHON_DIR} /${MODCLASS_LIBRARY_DIR})
set_target_properties(blocks_python PROPERTIES INSTALL_RPATH $ORIGIN/${to_library})

install(TARGETS modclass_python blocks_python DESTINATION ${MODCLASS_PYTHON_DIR})
install(DIRECTORY . DESTINATION ${MODCLASS_PYTHON_DIR}
    FILES_MATCHING PATTERN *.py PATTERN *.pyi PATTERN *.yaml PATTERN py.typed
    PATTERN bindings EXCLUDE PATTERN __pycache__ EXCLUDE)
