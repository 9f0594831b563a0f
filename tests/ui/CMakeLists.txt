# The parts of the window that can be tested without a display.
if(FRAGSTEP_GUI)
  fragstep_add_tests(ui_tests .)
  target_link_libraries(ui_tests PRIVATE fragstep_shell)
  fragstep_add_threaded_cases(ui_tests "[documents],[exports],[gl],[workspace]")
endif()
