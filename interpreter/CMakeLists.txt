find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_path(TINYEXR_INCLUDE_DIR tinyexr.h REQUIRED)
find_library(TINYEXR_LIBRARY tinyexr REQUIRED)

add_library(fragstep_interpreter STATIC)
fragstep_configure(fragstep_interpreter)
fragstep_add_folders(fragstep_interpreter .)
target_include_directories(fragstep_interpreter SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${TINYEXR_INCLUDE_DIR})
target_link_libraries(fragstep_interpreter
  PUBLIC fragstep_core nlohmann_json::nlohmann_json hwy::hwy Threads::Threads
  PRIVATE ${STB_LIBRARY} ${TINYEXR_LIBRARY})

include(${PROJECT_SOURCE_DIR}/cmake/Samples.cmake)
fragstep_embed_samples(fragstep_interpreter
  orbs.frag "Orbs (raymarching)"
  rainbow.frag "Rainbow (planted bug)"
  planet.frag "Planet (hidden NaN)"
  julia.frag "Julia set (loops)"
  trails.frag "Trails (feedback)"
  silk.sksl "Silk (SkSL)"
  glass.sksl "Stained glass (SkSL)")
