# A wheel makes `modclass` itself, and its installer names the Python in the others.
if(SKBUILD)
    install(PROGRAMS modclass_soapy modclass_uhd modclass_zmq DESTINATION ${MODCLASS_SCRIPT_DIR})
    return()
endif()

# Each runs on the Python that the bindings were built for.
foreach(app modclass modclass_soapy modclass_uhd modclass_zmq)
    file(READ ${app} text)
    string(REPLACE "/usr/bin/env python3" "${Python_EXECUTABLE}" text "${text}")
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${app} "${text}")
    install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/${app} DESTINATION ${MODCLASS_SCRIPT_DIR})
endforeach()
