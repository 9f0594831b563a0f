find_package(Catch2 REQUIRED)

add_library(fragstep_test_support STATIC)
fragstep_configure(fragstep_test_support)
fragstep_add_folders(fragstep_test_support support)
target_link_libraries(fragstep_test_support PUBLIC fragstep_interpreter Catch2::Catch2)
target_compile_definitions(fragstep_test_support PUBLIC FRAGSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A test program made of the folders given.
function(fragstep_add_tests name)
  add_executable(${name})
  fragstep_configure(${name})
  fragstep_add_folders(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE fragstep_test_support)
  # Tests spend their time in the libraries, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

fragstep_add_tests(core_tests core)
fragstep_add_tests(interpreter_tests interpreter)
target_link_libraries(interpreter_tests PRIVATE fragstep_api)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
