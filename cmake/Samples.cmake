# Compiles files of samples/ into TARGET, as the list that interpreter/scene/samples/samples.cpp includes.
# The other arguments are pairs of a file name and a title.
function(fragstep_embed_samples target)
  set(entries "")
  while(ARGN)
    list(POP_FRONT ARGN file title)
    set(path ${PROJECT_SOURCE_DIR}/samples/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    cmake_path(GET file STEM name)
    file(READ ${path} text)
    string(APPEND entries "Sample{\"${name}\", \"${title}\", \"${file}\", R\"sample(${text})sample\"},\n")
  endwhile()

  set(list ${CMAKE_CURRENT_BINARY_DIR}/samples/sample_list.inc)
  file(WRITE ${list}.new "${entries}")
  file(COPY_FILE ${list}.new ${list} ONLY_IF_DIFFERENT)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/samples)
endfunction()
