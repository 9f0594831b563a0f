# The build checks every group's includes. These show that the check can fail, and on what.
function(fragstep_add_include_test name group)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
    -DFILES=${CMAKE_CURRENT_SOURCE_DIR}/includes_scene.txt "-DALLOWED=${fragstep_${group}_allowed}"
    "-DGROUP_FOLDERS=${fragstep_group_folders}" -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
endfunction()

fragstep_add_include_test(include_allowed analysis)
fragstep_add_include_test(include_refused trace)
set_tests_properties(include_refused PROPERTIES PASS_REGULAR_EXPRESSION "may not include[ \n]+interpreter/scene/scene.h")
