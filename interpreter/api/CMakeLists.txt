# Shared, so that its users need none of the libraries that it is made with.
fragstep_add_group(api SHARED COLD)
add_library(fragstep::fragstep ALIAS fragstep_api)
target_compile_definitions(fragstep_api PRIVATE FRAGSTEP_VERSION="${PROJECT_VERSION}")
target_sources(fragstep_api PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/fragstep/fragstep.h)
target_compile_features(fragstep_api INTERFACE cxx_std_17)
set_target_properties(fragstep_api PROPERTIES
  OUTPUT_NAME fragstep EXPORT_NAME fragstep VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
