find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

fragstep_add_group(support)
target_link_libraries(fragstep_support PUBLIC fmt::fmt Threads::Threads)

fragstep_add_group(system COLD)

fragstep_add_group(core)
target_link_libraries(fragstep_core PUBLIC nlohmann_json::nlohmann_json PRIVATE Iconv::Iconv)

fragstep_add_group(frontend_common)
fragstep_add_group(glsl)
fragstep_add_group(spirv)
include(${PROJECT_SOURCE_DIR}/cmake/SpirvNames.cmake)
fragstep_add_spirv_names(fragstep_spirv)
fragstep_add_group(frontends)
