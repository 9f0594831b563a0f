# Defines fragstep_stb (stb_image and stb_image_write) and fragstep_pictures (stb and the other picture libraries).
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY stb)

if(STB_LIBRARY)
  add_library(fragstep_stb INTERFACE)
  target_include_directories(fragstep_stb SYSTEM INTERFACE ${STB_INCLUDE_DIR})
  target_link_libraries(fragstep_stb INTERFACE ${STB_LIBRARY})
else()
  # stb's headers are enough. They are copied, as /usr/include would upset a compiler with a C library of its own.
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/picture_headers)
  file(COPY ${STB_INCLUDE_DIR}/stb_image.h ${STB_INCLUDE_DIR}/stb_image_write.h
    DESTINATION ${folder} FOLLOW_SYMLINK_CHAIN)
  file(CONFIGURE OUTPUT ${folder}/pictures.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
  add_library(fragstep_stb STATIC ${folder}/pictures.cpp)
  set_target_properties(fragstep_stb PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_include_directories(fragstep_stb SYSTEM PUBLIC ${folder})
endif()

add_library(fragstep_pictures INTERFACE)
find_path(EXIF_INCLUDE_DIR libexif/exif-data.h REQUIRED)
find_library(EXIF_LIBRARY exif REQUIRED)
target_include_directories(fragstep_pictures SYSTEM INTERFACE ${EXIF_INCLUDE_DIR})
target_link_libraries(fragstep_pictures INTERFACE fragstep_stb ${EXIF_LIBRARY})

# Links an optional decoder and defines FRAGSTEP_HAS_NAME. Without the decoder the build goes on, and the program
# refuses the format by name. The libraries' own CMake packages are not used: Debian has none for libwebp, and its
# package for Imath complains of missing Python bindings.
function(fragstep_optional_decoder name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  option(FRAGSTEP_WITH_${name} "Use the ${name} library for pictures, if it is found" ON)
  if(NOT FRAGSTEP_WITH_${name})
    return()
  endif()
  foreach(header IN LISTS arg_HEADERS)
    string(MAKE_C_IDENTIFIER "FRAGSTEP_FOLDER_OF_${header}" variable)
    find_path(${variable} ${header} PATH_SUFFIXES OpenEXR Imath)
    list(APPEND folders ${${variable}})
  endforeach()
  foreach(library IN LISTS arg_LIBRARIES)
    find_library(FRAGSTEP_LIBRARY_${library} ${library})
    list(APPEND libraries ${FRAGSTEP_LIBRARY_${library}})
  endforeach()
  if("${folders};${libraries}" MATCHES "-NOTFOUND")
    message(WARNING "${name} was not found, so this build will refuse its picture format.")
    return()
  endif()
  target_compile_definitions(fragstep_pictures INTERFACE FRAGSTEP_HAS_${name})
  target_include_directories(fragstep_pictures SYSTEM INTERFACE ${folders})
  target_link_libraries(fragstep_pictures INTERFACE ${libraries})
endfunction()

fragstep_optional_decoder(OPENEXR HEADERS openexr.h ImathBox.h LIBRARIES OpenEXR OpenEXRCore Iex Imath)
fragstep_optional_decoder(TIFF HEADERS tiffio.h LIBRARIES tiff)
fragstep_optional_decoder(WEBP HEADERS webp/demux.h LIBRARIES webpdemux webp)
