# Compiles the shader files of assets/hosts into TARGET, as the list that hosts/host_files.cpp includes.
function(fragstep_embed_hosts target)
  set(folder ${PROJECT_SOURCE_DIR}/assets/hosts)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.glsl ${folder}/*.sksl
    ${folder}/*.hlsl ${folder}/*.wgsl ${folder}/*.gdshader)
  set(entries "")
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
    file(READ ${folder}/${file} text)
    string(APPEND entries "HostFile{\"${file}\", R\"host(${text})host\"},\n")
  endforeach()

  set(list ${CMAKE_CURRENT_BINARY_DIR}/hosts/host_file_list.inc)
  file(WRITE ${list}.new "${entries}")
  file(COPY_FILE ${list}.new ${list} ONLY_IF_DIFFERENT)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/hosts)
endfunction()
