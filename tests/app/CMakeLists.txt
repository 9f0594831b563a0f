fragstep_add_tests(app_tests cli commands SKIPPABLE opengl)
add_dependencies(app_tests fragstep)
target_compile_definitions(app_tests PRIVATE FRAGSTEP_PROGRAM="$<TARGET_FILE:fragstep>")

add_subdirectory(dap)
add_subdirectory(capture)
