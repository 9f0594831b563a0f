# `prepare web` installs Emscripten here.
set(FRAGSTEP_EMSCRIPTEN_PREFIX ${CMAKE_CURRENT_LIST_DIR}/../../build-emscripten)
file(GLOB toolchain ${FRAGSTEP_EMSCRIPTEN_PREFIX}/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)
include(${toolchain})

set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -msimd128")
# The experimental library has std::stop_token.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fexperimental-library")
