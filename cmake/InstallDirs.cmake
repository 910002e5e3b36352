# Where the parts go. A wheel is one relocatable folder; otherwise they go beside GNU Radio's own.
include(GNUInstallDirs)

if(SKBUILD)
    set(MODCLASS_PYTHON_DIR gnuradio/modclass)
    set(MODCLASS_LIBRARY_DIR ${MODCLASS_PYTHON_DIR}/lib)
    set(MODCLASS_INCLUDE_DIR ${MODCLASS_PYTHON_DIR}/include)
    set(MODCLASS_DATA_DIR ${SKBUILD_DATA_DIR}/share)
    set(MODCLASS_SCRIPT_DIR ${SKBUILD_SCRIPTS_DIR})
else()
    execute_process(
        COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/site_folder.py ${CMAKE_INSTALL_PREFIX}
        OUTPUT_VARIABLE site_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
    set(GR_PYTHON_DIR ${site_folder} CACHE STRING "Where Python packages go, under the prefix")
    set(MODCLASS_PYTHON_DIR ${GR_PYTHON_DIR}/gnuradio/modclass)
    set(MODCLASS_LIBRARY_DIR ${CMAKE_INSTALL_LIBDIR})
    set(MODCLASS_INCLUDE_DIR ${CMAKE_INSTALL_INCLUDEDIR})
    set(MODCLASS_DATA_DIR ${CMAKE_INSTALL_DATADIR})
    set(MODCLASS_SCRIPT_DIR ${CMAKE_INSTALL_BINDIR})
endif()
