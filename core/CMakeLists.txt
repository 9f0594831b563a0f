find_package(Iconv REQUIRED)

add_library(fragstep_core STATIC)
fragstep_configure(fragstep_core)
fragstep_add_folders(fragstep_core .)
target_link_libraries(fragstep_core PUBLIC fmt::fmt PRIVATE Iconv::Iconv)

include(${PROJECT_SOURCE_DIR}/cmake/SpirvNames.cmake)
fragstep_add_spirv_names(fragstep_core)
