# Defines fragstep_meshes: tinyobjloader and tinygltf.
add_library(fragstep_meshes INTERFACE)

# Each is one header, which holds its code behind CODE_MACRO. Where the packaged library is missing, that code is compiled,
# with the macros that follow.
function(fragstep_mesh_library name header code_macro)
  find_path(FRAGSTEP_FOLDER_OF_${name} ${header} REQUIRED)
  find_library(FRAGSTEP_LIBRARY_${name} ${name})
  # The header is copied, as /usr/include would upset a compiler with a C library of its own.
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/mesh_headers)
  file(COPY ${FRAGSTEP_FOLDER_OF_${name}}/${header} DESTINATION ${folder} FOLLOW_SYMLINK_CHAIN)
  target_include_directories(fragstep_meshes SYSTEM INTERFACE ${folder})
  if(FRAGSTEP_LIBRARY_${name})
    target_link_libraries(fragstep_meshes INTERFACE ${FRAGSTEP_LIBRARY_${name}})
    return()
  endif()
  file(CONFIGURE OUTPUT ${folder}/${name}.cpp CONTENT "#include <nlohmann/json.hpp>\n#include <${header}>\n")
  add_library(fragstep_${name} STATIC ${folder}/${name}.cpp)
  set_target_properties(fragstep_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_compile_definitions(fragstep_${name} PRIVATE ${code_macro} PUBLIC ${ARGN})
  target_include_directories(fragstep_${name} SYSTEM PRIVATE ${folder})
  target_link_libraries(fragstep_${name} PRIVATE nlohmann_json::nlohmann_json)
  target_link_libraries(fragstep_meshes INTERFACE fragstep_${name})
endfunction()

fragstep_mesh_library(tinyobjloader tiny_obj_loader.h TINYOBJLOADER_IMPLEMENTATION)
fragstep_mesh_library(tinygltf tiny_gltf.h TINYGLTF_IMPLEMENTATION
  TINYGLTF_NO_INCLUDE_JSON TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
