pybind11_add_module(modclass_python NO_EXTRAS bindings/module.cc bindings/dsp.cc)
target_link_libraries(modclass_python PRIVATE modclass-dsp)

install(TARGETS modclass_python DESTINATION ${MODCLASS_PYTHON_DIR})
install(DIRECTORY . DESTINATION ${MODCLASS_PYTHON_DIR}
    FILES_MATCHING PATTERN *.py PATTERN *.pyi PATTERN *.yaml PATTERN py.typed
    PATTERN bindings EXCLUDE PATTERN __pycache__ EXCLUDE)
