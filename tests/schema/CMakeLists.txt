function(fragstep_imports_jsonschema result candidate)
  execute_process(COMMAND ${candidate} -c "import jsonschema" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_program(FRAGSTEP_SCHEMA_PYTHON python3 VALIDATOR fragstep_imports_jsonschema)
add_test(NAME trace_schema COMMAND ${FRAGSTEP_SCHEMA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_traces.py
                                   $<TARGET_FILE:fragstep>)
if(NOT FRAGSTEP_SCHEMA_PYTHON)
  fragstep_report_missing_tool("The trace_schema test is off: it needs Python's jsonschema (python3-jsonschema).")
  set_tests_properties(trace_schema PROPERTIES DISABLED TRUE)
endif()
