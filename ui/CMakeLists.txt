include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)
find_package(glfw3 3.3 REQUIRED)
find_package(Freetype REQUIRED)
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIR} PATH_SUFFIXES backends REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)

add_library(fragstep_ui STATIC)
fragstep_configure(fragstep_ui COLD)
fragstep_add_other_folders(fragstep_ui)
target_include_directories(fragstep_ui SYSTEM PUBLIC ${IMGUI_INCLUDE_DIR} ${IMGUI_BACKENDS_DIR})
target_compile_definitions(fragstep_ui PRIVATE FRAGSTEP_VERSION="${PROJECT_VERSION}")
add_subdirectory(gl)
# Debian's ImGui leaves its font rasterisers to FreeType and stb.
target_link_libraries(fragstep_ui
  PUBLIC fragstep_gl fragstep_glad ${IMGUI_LIBRARY} glfw Freetype::Freetype fragstep_pictures ${CMAKE_DL_LIBS})
