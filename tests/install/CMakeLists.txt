# A sanitized library cannot be linked into a plain program.
if(FRAGSTEP_SANITIZE)
  return()
endif()

function(fragstep_add_install_test way)
  add_test(NAME ${way} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(${way} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}" ${ARGN})
endfunction()

fragstep_add_install_test(installed RESOURCE_LOCK install_manifest)
fragstep_add_install_test(fetched LABELS slow COST 100 TIMEOUT 3000)
find_program(FRAGSTEP_SHLIBDEPS dpkg-shlibdeps)
if(FRAGSTEP_SHLIBDEPS AND NOT DEFINED ENV{CONDA_PREFIX})
  fragstep_add_install_test(package RESOURCE_LOCK install_manifest)
endif()

# Built by the tests above; here it is only held to the project's warnings and lint.
add_library(consumer OBJECT consumer/consumer.cpp)
fragstep_configure(consumer COLD)
target_link_libraries(consumer PRIVATE fragstep::fragstep)
