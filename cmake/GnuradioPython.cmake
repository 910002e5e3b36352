# Finds the Python that GNU Radio was built for, which is often not the first on the PATH.
function(imports_gnuradio is_valid python)
    # -E leaves pip's build environment, which hides what is installed.
    execute_process(COMMAND ${python} -E -c "import gnuradio.gr" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        set(${is_valid} FALSE PARENT_SCOPE)
    endif()
endfunction()

find_program(Python_EXECUTABLE python3 VALIDATOR imports_gnuradio)
if(NOT Python_EXECUTABLE)
    message(FATAL_ERROR "No python3 on the PATH can import GNU Radio. Set Python_EXECUTABLE to a Python that can.")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
