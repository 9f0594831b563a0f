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

# For tests that are left out because a tool is missing. CI may leave out none.
function(fragstep_report_missing_tool text)
  if(DEFINED ENV{CI})
    message(SEND_ERROR "${text}")
  else()
    message(WARNING "${text}")
  endif()
endfunction()

# A test program made of the folders given. The one case with the tag after SKIPPABLE, which may call skipUnlessInCi,
# becomes a test of its own, so that its skip hides no other case's failure.
function(fragstep_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" SKIPPABLE "")
  add_executable(${name})
  fragstep_configure(${name})
  fragstep_add_folders(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE fragstep_test_support)
  # Tests spend their time in the libraries, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE -O0)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    target_compile_options(${name} PRIVATE -Wno-c2y-extensions)  # Catch2 uses __COUNTER__.
  endif()
  if(arg_SKIPPABLE)
    add_test(NAME ${name} COMMAND ${name} "~[${arg_SKIPPABLE}]")
    add_test(NAME ${name}_${arg_SKIPPABLE} COMMAND ${name} "[${arg_SKIPPABLE}]")
    set_tests_properties(${name}_${arg_SKIPPABLE} PROPERTIES SKIP_REGULAR_EXPRESSION "TEST SKIPPED")
  elseif(CMAKE_CROSSCOMPILING)
    # These cases need glslang or an OpenGL driver of the same platform, or trust a C library more than MinGW's allows.
    add_test(NAME ${name} COMMAND ${name} "~[spirv]~[compilers]~[driver]$<$<BOOL:${WIN32}>:~[libm]>")
  else()
    add_test(NAME ${name} COMMAND ${name})
  endif()
endfunction()

# Under TSan, adds a test for the cases of a test program that start threads: those with the tags given, or all.
function(fragstep_add_threaded_cases name)
  if(FRAGSTEP_SANITIZE MATCHES thread)
    add_test(NAME threaded_${name} COMMAND ${name} ${ARGN})
    set_tests_properties(threaded_${name} PROPERTIES LABELS threads)
  endif()
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
if(CMAKE_CROSSCOMPILING)
  # The others drive programs and tools of the machine that builds.
  list(FILTER parts INCLUDE REGEX "/(core|interpreter|properties|fuzz)/CMakeLists.txt$")
endif()
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
