find_package(hwy REQUIRED)
find_package(ZLIB REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Hosts.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Meshes.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Pictures.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/RecorderScript.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Samples.cmake)

fragstep_add_group(engine)
target_link_libraries(fragstep_engine PUBLIC hwy::hwy)
include(${PROJECT_SOURCE_DIR}/cmake/Assembler.cmake)

fragstep_add_group(pipeline)

fragstep_add_group(scene)
target_link_libraries(fragstep_scene PRIVATE fragstep_meshes fragstep_pictures ZLIB::ZLIB)
fragstep_embed_hosts(fragstep_scene)
fragstep_embed_samples(fragstep_scene
  orbs.frag "Orbs (raymarching)"
  rainbow.frag "Rainbow (planted bug)"
  planet.frag "Planet (hidden NaN)"
  julia.frag "Julia set (loops)"
  trails.frag "Trails (feedback)"
  lantern/lantern.json "Lantern (vertex bug)"
  shadows/shadows.json "Shadows (three draws)"
  silk.sksl "Silk (SkSL)"
  glass.sksl "Stained glass (SkSL)"
  ripples.hlsl "Ripples (HLSL)"
  cells.wgsl "Cells (WGSL)")

fragstep_add_group(recorder COLD)
fragstep_embed_recorder_script(fragstep_recorder)
find_package(Snappy REQUIRED)
target_link_libraries(fragstep_recorder PRIVATE Snappy::snappy)

fragstep_add_group(trace)
fragstep_add_group(analysis)
fragstep_add_group(debugger)
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(api)
endif()
