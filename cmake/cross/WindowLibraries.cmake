fragstep_library_of_project(freetype FT_DISABLE_ZLIB=ON FT_DISABLE_BZIP2=ON FT_DISABLE_PNG=ON FT_DISABLE_HARFBUZZ=ON
  FT_DISABLE_BROTLI=ON SKIP_INSTALL_ALL=ON)
target_compile_definitions(freetype PRIVATE FT_CONFIG_OPTION_SYSTEM_ZLIB)  # Its own copy would clash.
target_link_libraries(freetype PRIVATE zlib)
fragstep_provide(Freetype Freetype::Freetype freetype)

fragstep_library_of_files(imgui imgui imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
  misc/cpp/imgui_stdlib.cpp misc/freetype/imgui_freetype.cpp backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui SYSTEM PUBLIC ${sources}/imgui/misc/cpp ${sources}/imgui/misc/freetype)
target_link_libraries(imgui PUBLIC freetype)
target_compile_definitions(imgui PUBLIC IMGUI_USE_WCHAR32)
set(IMGUI_INCLUDE_DIR ${sources}/imgui)
set(IMGUI_BACKENDS_DIR ${sources}/imgui/backends)
set(IMGUI_LIBRARY imgui)

if(EMSCRIPTEN)
  target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
  fragstep_provide(glfw3 glfw)  # Emscripten has the header, which names the keys.
else()
  fragstep_library_of_project(glfw3 GLFW_BUILD_EXAMPLES=OFF GLFW_BUILD_TESTS=OFF GLFW_BUILD_DOCS=OFF GLFW_INSTALL=OFF)
  fragstep_provide(glfw3 glfw)
  target_sources(imgui PRIVATE ${sources}/imgui/backends/imgui_impl_glfw.cpp)
  target_link_libraries(imgui PUBLIC glfw imm32)
endif()

# Fonts are the same for every processor.
set(FRAGSTEP_FONT /usr/share/fonts/truetype/jetbrains-mono/JetBrainsMono-Regular.ttf)
set(FRAGSTEP_TEXT_FONT /usr/share/fonts/opentype/inter/Inter-Regular.otf)
set(FRAGSTEP_ICON_FONT /usr/share/python-qtawesome/fonts/codicon.ttf)
set(FRAGSTEP_FONT_LICENCE /usr/share/doc/fonts-jetbrains-mono/copyright)
set(FRAGSTEP_TEXT_FONT_LICENCE /usr/share/doc/fonts-inter/copyright)
set(FRAGSTEP_ICON_FONT_LICENCE /usr/share/doc/python-qtawesome-common/copyright)
