find_package(CLI11 REQUIRED)

fragstep_add_group(cli COLD)
target_link_libraries(fragstep_cli PRIVATE CLI11::CLI11)
target_compile_definitions(fragstep_cli PUBLIC FRAGSTEP_VERSION="${PROJECT_VERSION}")
# In WebAssembly the window is a program of its own.
if(FRAGSTEP_GUI AND NOT EMSCRIPTEN)
  target_compile_definitions(fragstep_cli PUBLIC FRAGSTEP_GUI)
endif()
# CLI11 is slow to compile and runs once, so the file that includes it is built apart and unoptimised.
set_source_files_properties(cli/parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

fragstep_add_group(dap COLD)
fragstep_add_group(commands COLD)

add_executable(fragstep main.cpp)
fragstep_configure(fragstep COLD)
set_target_properties(fragstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(fragstep PRIVATE fragstep_commands)
