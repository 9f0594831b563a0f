# Gives TARGET the project's language level and warnings. COLD code spends its time in other targets,
# so it is optimised less and builds sooner.
function(fragstep_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLD" "" "")
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Contraction into FMA would make a pixel depend on the CPU, and a parent project's fast maths would lose NaNs.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wnon-virtual-dtor
    -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
    # GCC 12 reports these inside the standard library's own code.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    $<$<CONFIG:Release>:$<IF:$<BOOL:${arg_COLD}>,-Og,-O2>>
    $<$<BOOL:${FRAGSTEP_WERROR}>:-Werror>)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF UNITY_BUILD ${FRAGSTEP_UNITY} UNITY_BUILD_BATCH_SIZE 0
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Adds every .cpp file in or below the folders given to TARGET.
function(fragstep_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    # Highway includes such a file once for each instruction set, and its loops are useless unoptimised.
    list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES
      SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O2;-g0;-fno-tree-vectorize;${fragstep_simd_options}")
  endforeach()
endfunction()

# Adds the folders here that have no CMakeLists.txt of their own.
function(fragstep_add_other_folders target)
  file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
  foreach(entry IN LISTS entries)
    set(path ${CMAKE_CURRENT_SOURCE_DIR}/${entry})
    if(IS_DIRECTORY ${path} AND NOT EXISTS ${path}/CMakeLists.txt)
      fragstep_add_folders(${target} ${entry})
    endif()
  endforeach()
endfunction()
