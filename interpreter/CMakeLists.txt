find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Pictures.cmake)

add_library(fragstep_interpreter STATIC)
fragstep_configure(fragstep_interpreter)
fragstep_add_other_folders(fragstep_interpreter)
target_link_libraries(fragstep_interpreter
  PUBLIC fragstep_core nlohmann_json::nlohmann_json hwy::hwy Threads::Threads
  PRIVATE fragstep_pictures)

include(${PROJECT_SOURCE_DIR}/cmake/Samples.cmake)
fragstep_embed_samples(fragstep_interpreter
  orbs.frag "Orbs (raymarching)"
  rainbow.frag "Rainbow (planted bug)"
  planet.frag "Planet (hidden NaN)"
  julia.frag "Julia set (loops)"
  trails.frag "Trails (feedback)"
  silk.sksl "Silk (SkSL)"
  glass.sksl "Stained glass (SkSL)")

add_subdirectory(api)
