set(CPACK_GENERATOR DEB)
# Debian's format needs an address, and the project has none, so this is a reserved one.
set(CPACK_PACKAGE_CONTACT "The fragstep authors <nobody@fragstep.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "debugger for shaders")
set(CPACK_PACKAGE_DESCRIPTION "Steps through one pixel of a GLSL, HLSL, WGSL, SkSL or SPIR-V shader, forwards
and backwards, and finds where a NaN began. It runs the shader in its own
interpreter, so it needs no GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Finish.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/RemoveScripts.cmake)

get_target_property(library_version fragstep_api SOVERSION)
set(control ${PROJECT_BINARY_DIR}/debian)
file(CONFIGURE OUTPUT ${control}/shlibs CONTENT "libfragstep ${library_version} fragstep (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT ${control}/triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/shlibs ${control}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
