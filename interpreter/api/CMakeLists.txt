# Shared, so that its users need none of the libraries that it is made with.
add_library(fragstep_api SHARED)
add_library(fragstep::fragstep ALIAS fragstep_api)
fragstep_configure(fragstep_api COLD)
fragstep_add_folders(fragstep_api .)
target_compile_definitions(fragstep_api PRIVATE FRAGSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(fragstep_api PRIVATE fragstep_interpreter)
target_sources(fragstep_api PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/fragstep/fragstep.h)
target_compile_features(fragstep_api INTERFACE cxx_std_17)
set_target_properties(fragstep_api PROPERTIES
  OUTPUT_NAME fragstep EXPORT_NAME fragstep VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
