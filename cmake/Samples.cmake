# Compiles files of samples/ into TARGET, as the lists that interpreter/scene/samples/samples.cpp includes.
# The other arguments are pairs of a file name and a title. A scene has a folder of its own, and brings its shaders.
function(fragstep_embed_samples target)
  set(sample_list "")
  set(sample_files "")
  while(ARGN)
    list(POP_FRONT ARGN file title)
    cmake_path(GET file STEM name)
    cmake_path(GET file FILENAME file_name)
    fragstep_read_sample(${PROJECT_SOURCE_DIR}/samples/${file})
    string(APPEND sample_list "Sample{\"${name}\", \"${title}\", \"${file_name}\", ${literal}},\n")

    file(GLOB shaders ${PROJECT_SOURCE_DIR}/samples/${name}/*.vert ${PROJECT_SOURCE_DIR}/samples/${name}/*.frag)
    foreach(shader IN LISTS shaders)
      cmake_path(GET shader FILENAME file_name)
      fragstep_read_sample(${shader})
      string(APPEND sample_files "{\"${file_name}\", ${literal}},\n")
    endforeach()
  endwhile()

  foreach(entries sample_list sample_files)
    set(list ${CMAKE_CURRENT_BINARY_DIR}/samples/${entries}.inc)
    file(WRITE ${list}.new "${${entries}}")
    file(COPY_FILE ${list}.new ${list} ONLY_IF_DIFFERENT)
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/samples)
endfunction()

# Sets `literal` to the file's text as a C++ string.
function(fragstep_read_sample path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  set(literal "R\"sample(${text})sample\"" PARENT_SCOPE)
endfunction()
