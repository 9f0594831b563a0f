find_package(CLI11 REQUIRED)

add_executable(fragstep)
fragstep_configure(fragstep COLD)
fragstep_add_folders(fragstep .)
set_target_properties(fragstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(fragstep PRIVATE FRAGSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(fragstep PRIVATE fragstep_interpreter CLI11::CLI11)
# CLI11 is slow to compile and runs once, so the file that includes it is built apart and unoptimised.
set_source_files_properties(cli/parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

if(FRAGSTEP_GUI)
  target_compile_definitions(fragstep PRIVATE FRAGSTEP_GUI)
  target_link_libraries(fragstep PRIVATE fragstep_ui)
endif()
