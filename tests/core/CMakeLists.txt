fragstep_add_tests(core_tests .)
fragstep_add_threaded_cases(core_tests "[system]")
