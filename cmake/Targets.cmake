# A folder named on_NAME is built only where NAME is in this list.
if(EMSCRIPTEN)
  set(fragstep_platforms web)
elseif(WIN32)
  set(fragstep_platforms desktop windows)
else()
  set(fragstep_platforms desktop posix)
endif()
set(fragstep_other_platforms desktop posix windows web)
list(REMOVE_ITEM fragstep_other_platforms ${fragstep_platforms})
list(JOIN fragstep_other_platforms "|" fragstep_other_platforms)

# Gives TARGET the project's language level and warnings. COLD code spends its time in other targets,
# so it is optimised less and builds sooner.
function(fragstep_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLD" "" "")
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Contraction into FMA would make a pixel depend on the CPU, and a parent project's fast maths would lose NaNs.
  set(options
    -fno-fast-math -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wnon-virtual-dtor
    -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
    # GCC 12 reports these inside the standard library's own code.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    $<$<CONFIG:Release>:$<IF:$<BOOL:${arg_COLD}>,-Og,-O2>>
    $<$<BOOL:${FRAGSTEP_WERROR}>:-Werror>)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF UNITY_BUILD ${FRAGSTEP_UNITY} UNITY_BUILD_BATCH_SIZE 0
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(FRAGSTEP_PRECOMPILE)
    fragstep_use_precompiled_headers(${target})
  endif()
  get_target_property(type ${target} TYPE)
  if(WIN32 AND type STREQUAL EXECUTABLE)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/assets/windows/fragstep.rc)
  endif()
  if(FRAGSTEP_SANITIZE MATCHES address AND type STREQUAL EXECUTABLE)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests/sanitizers/keep_libraries_loaded.cpp)
  endif()
endfunction()

function(fragstep_add_sources target)
  set(sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/on_(${fragstep_other_platforms})/")
  target_sources(${target} PRIVATE ${sources})
  # The macros of windows.h must not reach other files.
  set(apart ${sources})
  list(FILTER apart INCLUDE REGEX "/on_windows/")
  set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  # Highway includes such a file once for each instruction set, and its loops are useless unoptimised.
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "-O2;-g0;-fno-tree-vectorize;${fragstep_simd_options}")
endfunction()

# Adds every .cpp file in or below the folders given to TARGET.
function(fragstep_add_folders target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  fragstep_add_sources(${target} ${sources})
endfunction()

# The headers and sources of a group of Groups.cmake, without those of the groups inside its folders.
function(fragstep_find_group_files name result)
  set(files "")
  foreach(folder IN LISTS fragstep_${name}_folders)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
      ${PROJECT_SOURCE_DIR}/${folder}/*.h ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    foreach(inner IN LISTS fragstep_group_folders)
      if(inner MATCHES "^${folder}/")
        list(FILTER found EXCLUDE REGEX "^${inner}/")
      endif()
    endforeach()
    list(APPEND files ${found})
  endforeach()
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Makes the library fragstep_NAME from a group of Groups.cmake. Building it fails on an include that the table forbids.
function(fragstep_add_group name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "" "")
  set(target fragstep_${name})
  if(arg_SHARED)
    add_library(${target} SHARED)
    set(linkage PRIVATE)
  else()
    add_library(${target} STATIC)
    set(linkage PUBLIC)
  endif()
  fragstep_configure(${target} ${arg_UNPARSED_ARGUMENTS})
  foreach(needed IN LISTS fragstep_${name}_needs)
    # Without the window, the groups of ui are not made.
    if(TARGET fragstep_${needed})
      target_link_libraries(${target} ${linkage} fragstep_${needed})
    endif()
  endforeach()

  fragstep_find_group_files(${name} files)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.includes-checked)
  set(script ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${script} VERBATIM COMMENT "Checking the includes of ${name}"
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${files}" "-DALLOWED=${fragstep_${name}_allowed}"
            "-DGROUP_FOLDERS=${fragstep_group_folders}" -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
  # A target of its own, so that the check does not wait for the libraries below the group.
  add_custom_target(${target}_includes DEPENDS ${stamp})
  add_dependencies(${target} ${target}_includes)
  fragstep_add_sources(${target} ${files})
endfunction()
