# Gives TARGET the project's language level and warnings. COLD code spends its time in other targets,
# so it is optimised less and builds sooner.
function(fragstep_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLD" "" "")
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  # Contraction into FMA would make a pixel depend on the CPU.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wnon-virtual-dtor -Woverloaded-virtual
    -Wimplicit-fallthrough -Wno-missing-field-initializers
    # GCC 12 reports these inside the standard library's own code.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    $<$<CONFIG:Release>:$<IF:$<BOOL:${arg_COLD}>,-Og,-O2>>
    $<$<BOOL:${FRAGSTEP_WERROR}>:-Werror>)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF UNITY_BUILD ${FRAGSTEP_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Adds every .cpp file in or below the folders given to TARGET, a unity group for each folder.
function(fragstep_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      cmake_path(NORMAL_PATH source)
      if(source MATCHES "_simd\\.cpp$")
        # Highway includes such a file once for each instruction set, and its loops are useless unoptimised.
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-O2;-g0;-fno-tree-vectorize")
      else()
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER "${parent}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
      endif()
    endforeach()
  endforeach()
endfunction()
