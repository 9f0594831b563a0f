fragstep_add_tests(engine_tests engine pipeline)
fragstep_add_threaded_cases(engine_tests "[machine],[pipeline]")

if(WIN32 OR NOT CMAKE_CROSSCOMPILING)  # The build for ARM leaves out picture formats that these need.
  fragstep_add_tests(scene_tests scene)
  fragstep_add_threaded_cases(scene_tests "[passes]")
endif()

fragstep_add_tests(trace_tests trace)

fragstep_add_tests(debugger_tests analysis debugger)
if(TARGET fragstep_api)
  fragstep_add_folders(debugger_tests api)
  target_link_libraries(debugger_tests PRIVATE fragstep_api)
endif()
fragstep_add_threaded_cases(debugger_tests)
