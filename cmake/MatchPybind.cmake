# pybind11 2 shares types only between modules that name the same compiler in a tag, and conda-forge builds GNU Radio
# with that name left out. So the bindings copy that part of GNU Radio's tag.
# The version of pybind11 and the C++ library must still match.
function(match_gnuradio_abi target)
    execute_process(
        COMMAND ${Python_EXECUTABLE} -E -c "from gnuradio.gr import gr_python; print(gr_python.__file__)"
        OUTPUT_VARIABLE module OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "${Python_EXECUTABLE} cannot import GNU Radio. Set Python_EXECUTABLE to one that can.")
    endif()
    file(STRINGS ${module} tag REGEX "__pybind11_internals_v" LIMIT_COUNT 1)
    if(tag MATCHES "_v[0-9]+(_[a-z]+)?_libstdcpp(_cxxabi1[0-9]+)?__")
        target_compile_definitions(${target} PRIVATE
            PYBIND11_COMPILER_TYPE="${CMAKE_MATCH_1}" PYBIND11_BUILD_ABI="${CMAKE_MATCH_2}")
    endif()
endfunction()
