# cmake -DROOT=DIR -DFILES=LIST -DALLOWED=FOLDERS -DGROUP_FOLDERS=FOLDERS -P CheckIncludes.cmake
# Fails if one of FILES includes a header of a group whose folder is not among ALLOWED.
cmake_minimum_required(VERSION 3.25)

foreach(file IN LISTS FILES)
  file(STRINGS ${file} lines REGEX "^#include \"(core|interpreter|ui|app|tests)/")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" header "${line}")
    cmake_path(GET header PARENT_PATH folder)
    while(folder AND NOT folder IN_LIST GROUP_FOLDERS)
      cmake_path(GET folder PARENT_PATH folder)
    endwhile()
    if(NOT folder IN_LIST ALLOWED)
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE includer)
      message(SEND_ERROR "${includer} may not include ${header}\nThe allowed edges are in cmake/Groups.cmake.")
    endif()
  endforeach()
endforeach()
