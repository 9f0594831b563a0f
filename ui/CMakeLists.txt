fragstep_add_group(documents)
find_package(ZLIB REQUIRED)
target_link_libraries(fragstep_documents PRIVATE ZLIB::ZLIB)
# The fuzz targets need only the documents, which use no window.
if(NOT FRAGSTEP_GUI)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Fonts.cmake)
find_package(glfw3 3.3 REQUIRED)
find_package(Freetype REQUIRED)
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIR} PATH_SUFFIXES backends REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)

include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)
fragstep_add_group(opengl COLD)
target_link_libraries(fragstep_opengl PUBLIC fragstep_glad)
if(WIN32)
  target_link_libraries(fragstep_opengl PRIVATE opengl32 gdi32)
elseif(NOT EMSCRIPTEN)
  find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
  find_library(EGL_LIBRARY EGL REQUIRED)
  target_include_directories(fragstep_opengl SYSTEM PRIVATE ${EGL_INCLUDE_DIR})
  target_link_libraries(fragstep_opengl PRIVATE ${EGL_LIBRARY})
endif()

fragstep_add_group(toolkit COLD)
fragstep_embed_fonts(fragstep_toolkit)
target_include_directories(fragstep_toolkit SYSTEM PUBLIC ${IMGUI_INCLUDE_DIR} ${IMGUI_BACKENDS_DIR})
# Debian's ImGui leaves its font rasterisers to FreeType and stb.
target_link_libraries(fragstep_toolkit
  PUBLIC ${IMGUI_LIBRARY} glfw Freetype::Freetype fragstep_stb ${CMAKE_DL_LIBS})

fragstep_add_group(gl)
fragstep_add_group(model COLD)
fragstep_add_group(views COLD)
fragstep_add_group(shell COLD)
target_compile_definitions(fragstep_shell PRIVATE FRAGSTEP_VERSION="${PROJECT_VERSION}")
