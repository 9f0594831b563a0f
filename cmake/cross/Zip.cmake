# The target `zip` packs fragstep.exe, which needs only Windows' own libraries, with the manual and the samples.
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)
set(staged ${PROJECT_BINARY_DIR}/zip/fragstep)
fragstep_copy_notices(${staged}/licences)

add_custom_target(zip WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/zip VERBATIM
  COMMAND ${CMAKE_STRIP} -o ${staged}/fragstep.exe $<TARGET_FILE:fragstep>
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/README.md ${staged}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/docs ${staged}/docs
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/samples ${staged}/samples
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/assets/vscode ${staged}/vscode
  COMMAND ${CMAKE_COMMAND} -E tar cf ../fragstep-${PROJECT_VERSION}-windows-x64.zip --format=zip fragstep)
