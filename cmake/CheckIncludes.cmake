# cmake -DROOT=DIR -DFILES=LIST -DALLOWED=FOLDERS -DGROUP_FOLDERS=FOLDERS -P CheckIncludes.cmake
# Fails if one of FILES includes a header of a group whose folder is not among ALLOWED, or if a file outside
# core/system and the folders of one platform reaches for the operating system.
cmake_minimum_required(VERSION 3.25)

set(system_headers "unistd|fcntl|sys/|csignal|signal\\.h|poll|spawn|dirent|dlfcn|pthread|pwd|termios|windows|emscripten|io\\.h|uv\\.h")
set(file_headers "filesystem|fstream")
# The standard fegetenv and fesetenv are about floating point, and must not match.
set(system_calls "(^|[^e])(getenv|setenv)|isatty|fopen|popen|std::system")
set(system_use "^# *include <(${system_headers}|${file_headers})|std::filesystem|(native_path|event_loop)\\.h|(${system_calls})\\(")

foreach(file IN LISTS FILES)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE includer)
  if(NOT includer MATCHES "^core/system/|/on_(posix|windows|web)/")
    file(STRINGS ${file} line LIMIT_COUNT 1 REGEX "${system_use}")
    if(line)
      message(SEND_ERROR "${includer}: ${line}\nOnly core/system may know the operating system. Elsewhere a path is a "
                         "UTF-8 std::string: see paths.h, folders.h and environment.h in core/system.")
    endif()
  endif()

  file(STRINGS ${file} lines REGEX "^#include \"(core|interpreter|ui|app|tests)/")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" header "${line}")
    cmake_path(GET header PARENT_PATH folder)
    while(folder AND NOT folder IN_LIST GROUP_FOLDERS)
      cmake_path(GET folder PARENT_PATH folder)
    endwhile()
    if(NOT folder IN_LIST ALLOWED)
      message(SEND_ERROR "${includer} may not include ${header}\nThe allowed edges are in cmake/Groups.cmake.")
    endif()
  endforeach()
endforeach()
