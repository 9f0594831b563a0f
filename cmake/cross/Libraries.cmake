# Debian has no binaries of the libraries for a cross build. So this builds its sources, which `prepare` has unpacked,
# and tells the searches in the other CMake files what they would have found.
set(sources ${PROJECT_SOURCE_DIR}/build-sources)
set(headers ${PROJECT_BINARY_DIR}/libraries/include)
set(CMAKE_FIND_ROOT_PATH ${PROJECT_BINARY_DIR}/libraries)
set(CMAKE_PREFIX_PATH /)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

# These need only headers. They are copied, since the rest of /usr/include is for another C library.
foreach(name fmt nlohmann CLI stb utf8cpp spirv xbyak catch2 tiny_gltf.h tiny_obj_loader.h)
  file(COPY /usr/include/${name} DESTINATION ${headers} FOLLOW_SYMLINK_CHAIN)
endforeach()

# Makes find_package(PACKAGE) give the target NAME, which links the libraries that follow.
function(fragstep_provide package name)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake "")
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}ConfigVersion.cmake "set(PACKAGE_VERSION_COMPATIBLE ON)")
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${name} INTERFACE ${headers})
    target_link_libraries(${name} INTERFACE ${ARGN})
  endif()
endfunction()

# A library of the files given, which lie in the unpacked PACKAGE, as do its headers.
function(fragstep_library_of_files name package)
  list(TRANSFORM ARGN PREPEND ${sources}/${package}/ OUTPUT_VARIABLE patterns)
  file(GLOB files ${patterns})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(${name} SYSTEM PUBLIC ${sources}/${package})
  target_compile_options(${name} PRIVATE -w)
endfunction()

# Uses a package's own CMake files, with options such as NAME=OFF.
function(fragstep_library_of_project package)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)  # Lets a variable override an option.
  foreach(option IN LISTS ARGN ITEMS BUILD_SHARED_LIBS=OFF BUILD_TESTING=OFF CMAKE_SKIP_INSTALL_RULES=ON)
    string(REPLACE "=" ";" pair ${option})
    set(${pair})
  endforeach()
  string(APPEND CMAKE_C_FLAGS " -w")
  string(APPEND CMAKE_CXX_FLAGS " -w")
  add_subdirectory(${sources}/${package} libraries/${package} EXCLUDE_FROM_ALL SYSTEM)
endfunction()

fragstep_provide(fmt fmt::fmt)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
fragstep_provide(nlohmann_json nlohmann_json::nlohmann_json)
fragstep_provide(CLI11 CLI11::CLI11)
fragstep_provide(Catch2 Catch2::Catch2)

fragstep_library_of_files(utf8proc utf8proc utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)
set(UTF8PROC_INCLUDE_DIR ${sources}/utf8proc)
set(UTF8PROC_LIBRARY utf8proc)

fragstep_library_of_files(zlib zlib adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
fragstep_provide(ZLIB ZLIB::ZLIB zlib)

fragstep_library_of_files(snappy snappy snappy.cc snappy-c.cc snappy-sinksource.cc snappy-stubs-internal.cc)
set(HAVE_SYS_UIO_H_01 0)
configure_file(${sources}/snappy/snappy-stubs-public.h.in ${headers}/snappy-stubs-public.h)
target_include_directories(snappy PRIVATE ${headers})
fragstep_provide(Snappy Snappy::snappy snappy)

fragstep_library_of_files(exif libexif libexif/*.c libexif/*/*.c)
set(exif_settings ${PROJECT_BINARY_DIR}/libraries/exif)
file(CONFIGURE OUTPUT ${exif_settings}/config.h CONTENT "#define GETTEXT_PACKAGE \"\"\n")
file(CONFIGURE OUTPUT ${headers}/libexif/_stdint.h CONTENT "#include <stdint.h>\n")
target_include_directories(exif PRIVATE ${exif_settings} ${headers})
set(EXIF_INCLUDE_DIR ${sources}/libexif)
set(EXIF_LIBRARY exif)

if(EMSCRIPTEN)
  # WebAssembly has one set of vector instructions, so the headers are enough.
  file(COPY ${FRAGSTEP_EMSCRIPTEN_PREFIX}/include/hwy DESTINATION ${headers})
  fragstep_provide(hwy hwy::hwy)
  fragstep_provide(Threads Threads::Threads)  # CMake's own would ask for real threads.
else()
  fragstep_library_of_files(hwy highway hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
  fragstep_provide(hwy hwy::hwy hwy)
  fragstep_library_of_project(libuv1 LIBUV_BUILD_TESTS=OFF)
  set(UV_INCLUDE_DIR ${sources}/libuv1/include)
  set(UV_LIBRARY uv_a)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/PictureLibraries.cmake)
if(FRAGSTEP_GUI)
  include(${CMAKE_CURRENT_LIST_DIR}/WindowLibraries.cmake)
endif()
if(EMSCRIPTEN)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/core/system/on_web/float_from_chars.h>")
endif()
