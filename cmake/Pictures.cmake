# Defines fragstep_pictures: stb_image, stb_image_write and tinyexr.
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(TINYEXR_INCLUDE_DIR tinyexr.h PATH_SUFFIXES tinyexr REQUIRED)
find_library(STB_LIBRARY stb)
find_library(TINYEXR_LIBRARY tinyexr)

if(STB_LIBRARY AND TINYEXR_LIBRARY)
  add_library(fragstep_pictures INTERFACE)
  target_include_directories(fragstep_pictures SYSTEM INTERFACE ${STB_INCLUDE_DIR} ${TINYEXR_INCLUDE_DIR})
  target_link_libraries(fragstep_pictures INTERFACE ${STB_LIBRARY} ${TINYEXR_LIBRARY})
  return()
endif()

# Their headers alone are enough. They are copied, as /usr/include would upset a compiler with a C library of its own.
find_package(ZLIB REQUIRED)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/picture_headers)
file(GLOB companions ${TINYEXR_INCLUDE_DIR}/exr_reader.hh ${TINYEXR_INCLUDE_DIR}/streamreader.hh)
file(COPY ${STB_INCLUDE_DIR}/stb_image.h ${STB_INCLUDE_DIR}/stb_image_write.h ${TINYEXR_INCLUDE_DIR}/tinyexr.h
  ${companions} DESTINATION ${folder} FOLLOW_SYMLINK_CHAIN)
file(CONFIGURE OUTPUT ${folder}/pictures.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define TINYEXR_IMPLEMENTATION
#define TINYEXR_USE_MINIZ 0
#include <zlib.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <tinyexr.h>
]])
add_library(fragstep_pictures STATIC ${folder}/pictures.cpp)
set_target_properties(fragstep_pictures PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(fragstep_pictures SYSTEM PUBLIC ${folder})
target_link_libraries(fragstep_pictures PRIVATE ZLIB::ZLIB)
