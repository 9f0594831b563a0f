# These start the real program on a virtual display of their own.
if(NOT FRAGSTEP_GUI)
  return()
endif()
find_program(XVFB_PROGRAM Xvfb)
find_program(XDOTOOL_PROGRAM xdotool)
if(NOT XVFB_PROGRAM OR NOT XDOTOOL_PROGRAM)
  fragstep_report_missing_tool("The GUI tests are left out, because they need Xvfb and xdotool.")
  return()
endif()

find_package(glfw3 3.3 REQUIRED)
fragstep_add_tests(gui_tests .)
target_link_libraries(gui_tests PRIVATE glfw)
target_compile_definitions(gui_tests PRIVATE FRAGSTEP_PROGRAM="$<TARGET_FILE:fragstep>")
add_dependencies(gui_tests fragstep)
set_tests_properties(gui_tests PROPERTIES COST 50)  # The longest starts first.
fragstep_add_threaded_cases(gui_tests "[threads]")
