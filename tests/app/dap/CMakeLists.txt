find_program(FRAGSTEP_NODE NAMES node nodejs)
find_program(FRAGSTEP_NPM npm)

# The client is fetched by a test of its own, so that building needs no network.
configure_file(package.json package.json COPYONLY)
add_test(NAME dap_client COMMAND ${FRAGSTEP_NPM} install --prefer-offline --ignore-scripts --no-audit --no-fund
                                 --no-package-lock)
set_tests_properties(dap_client PROPERTIES FIXTURES_SETUP dap_client TIMEOUT 300)

file(GLOB scripts CONFIGURE_DEPENDS *_test.js)
add_test(NAME dap_tests COMMAND ${FRAGSTEP_NODE} --test ${scripts})
set_tests_properties(dap_tests PROPERTIES FIXTURES_REQUIRED dap_client TIMEOUT 600 LABELS threads
  ENVIRONMENT "FRAGSTEP_PROGRAM=$<TARGET_FILE:fragstep>;NODE_PATH=${CMAKE_CURRENT_BINARY_DIR}/node_modules")

if(NOT FRAGSTEP_NODE OR NOT FRAGSTEP_NPM)
  fragstep_report_missing_tool("The debug adapter's tests are off: they need Node.js 18 and npm (nodejs, npm).")
  set_tests_properties(dap_client dap_tests PROPERTIES DISABLED TRUE)
endif()
