# Large units repeat least work; small ones keep many cores busy, and rebuild sooner after an edit.
set(fragstep_units ${FRAGSTEP_UNITS})
if(NOT fragstep_units)
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(fragstep_units folder)
  if(cores LESS_EQUAL 4)
    set(fragstep_units target)
  endif()
elseif(NOT fragstep_units MATCHES "^(target|folder|file)$")
  message(FATAL_ERROR "FRAGSTEP_UNITS is '${fragstep_units}', but must be target, folder or file.")
endif()

# Gives TARGET the project's language level and warnings. COLD code spends its time in other targets,
# so it is optimised less and builds sooner.
function(fragstep_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLD" "" "")
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Contraction into FMA would make a pixel depend on the CPU, and a parent project's fast maths would lose NaNs.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-fast-math -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wnon-virtual-dtor -Woverloaded-virtual
    -Wimplicit-fallthrough -Wno-missing-field-initializers
    # GCC 12 reports these inside the standard library's own code.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    $<$<CONFIG:Release>:$<IF:$<BOOL:${arg_COLD}>,-Og,-O2>>
    $<$<BOOL:${FRAGSTEP_WERROR}>:-Werror>)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Adds every .cpp file in or below the folders given to TARGET.
function(fragstep_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      cmake_path(NORMAL_PATH source)
      if(source MATCHES "_simd\\.cpp$")
        # Highway includes such a file once for each instruction set, and its loops are useless unoptimised.
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-O2;-g0;-fno-tree-vectorize;${fragstep_simd_options}")
      elseif(fragstep_units STREQUAL "target")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${target})
      elseif(fragstep_units STREQUAL "folder")
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER "${parent}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
      endif()
    endforeach()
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
