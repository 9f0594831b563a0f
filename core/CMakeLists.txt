find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
# These have no CMake package that is the same in Debian and conda-forge.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(UV_INCLUDE_DIR uv.h REQUIRED)
find_library(UV_LIBRARY uv REQUIRED)

fragstep_add_group(support)
target_link_libraries(fragstep_support PUBLIC fmt::fmt Threads::Threads)

fragstep_add_group(system COLD)
target_include_directories(fragstep_system SYSTEM PRIVATE ${UV_INCLUDE_DIR})
target_link_libraries(fragstep_system PRIVATE ${UV_LIBRARY})

fragstep_add_group(core)
target_include_directories(fragstep_core SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR})
target_link_libraries(fragstep_core PUBLIC hwy::hwy nlohmann_json::nlohmann_json PRIVATE ${UTF8PROC_LIBRARY})

fragstep_add_group(frontend_common)
fragstep_add_group(glsl)
fragstep_add_group(spirv)
include(${PROJECT_SOURCE_DIR}/cmake/SpirvNames.cmake)
fragstep_add_spirv_names(fragstep_spirv)
fragstep_add_group(frontends)
