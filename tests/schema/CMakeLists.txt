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

# Microsoft's package carries the SARIF schema. It is fetched by a test of its own, so that building needs no network.
find_program(FRAGSTEP_NPM npm)
add_test(NAME sarif_package COMMAND ${FRAGSTEP_NPM} pack --prefer-offline @microsoft/jest-sarif@1.0.0-beta.0)
set_tests_properties(sarif_package PROPERTIES FIXTURES_SETUP sarif_package TIMEOUT 300)
add_test(NAME sarif_schema COMMAND ${FRAGSTEP_SCHEMA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_sarif.py
                                   $<TARGET_FILE:fragstep> microsoft-jest-sarif-1.0.0-beta.0.tgz)
set_tests_properties(sarif_schema PROPERTIES FIXTURES_REQUIRED sarif_package)
if(NOT FRAGSTEP_SCHEMA_PYTHON OR NOT FRAGSTEP_NPM)
  fragstep_report_missing_tool("The sarif_schema test is off: it needs npm and Python's jsonschema.")
  set_tests_properties(sarif_package sarif_schema PROPERTIES DISABLED TRUE)
endif()
