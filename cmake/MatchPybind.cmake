# pybind11 shares types only between modules that name the same compiler and C++ library in a tag, and conda-forge
# builds GNU Radio with some or all of that left out. So the bindings copy that part of GNU Radio's tag.
# The version of pybind11's internals must still match.
function(match_gnuradio_abi target)
    execute_process(
        COMMAND ${Python_EXECUTABLE} -E -c "from gnuradio.gr import gr_python; print(gr_python.__file__)"
        OUTPUT_VARIABLE module OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "${Python_EXECUTABLE} cannot import GNU Radio. Set Python_EXECUTABLE to one that can.")
    endif()
    file(STRINGS ${module} tag REGEX "__pybind11_internals_v" LIMIT_COUNT 1)
    if(tag MATCHES "__pybind11_internals_v[0-9]+([a-z0-9_]*)__")
        target_compile_definitions(${target} PRIVATE
            PYBIND11_COMPILER_TYPE="${CMAKE_MATCH_1}" PYBIND11_STDLIB="" PYBIND11_BUILD_ABI="")
    endif()
endfunction()
