find_package(Catch2 REQUIRED)

# Catch2's runner is slow to compile, so it stands apart from the helpers, which change with the source.
add_library(fragstep_test_main STATIC main/main.cpp)
fragstep_configure(fragstep_test_main)
target_compile_options(fragstep_test_main PRIVATE -O0)
target_link_libraries(fragstep_test_main PUBLIC Catch2::Catch2)

add_library(fragstep_test_support STATIC)
fragstep_configure(fragstep_test_support)
fragstep_add_folders(fragstep_test_support support)
target_link_libraries(fragstep_test_support PUBLIC fragstep_debugger fragstep_test_main)
target_compile_definitions(fragstep_test_support PUBLIC FRAGSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(FRAGSTEP_SANITIZE)
  target_compile_definitions(fragstep_test_support PUBLIC FRAGSTEP_SANITIZED)
endif()

# A test program made of the folders given.
function(fragstep_add_tests name)
  add_executable(${name})
  fragstep_configure(${name})
  fragstep_add_folders(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE fragstep_test_support)
  # Tests spend their time in the libraries, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE -O0)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    target_compile_options(${name} PRIVATE -Wno-c2y-extensions)  # Catch2 uses __COUNTER__.
  endif()
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# Under TSan, adds a test for the cases of a test program that start threads: those with the tags given, or all.
function(fragstep_add_threaded_cases name)
  if(FRAGSTEP_SANITIZE MATCHES thread)
    add_test(NAME threaded_${name} COMMAND ${name} ${ARGN})
    set_tests_properties(threaded_${name} PROPERTIES LABELS threads)
  endif()
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
