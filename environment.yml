# A route without root, on current versions. docs/building.md says how to use it.
name: fragstep
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - c-compiler
  - cmake >=3.25
  - ninja
  - fmt
  - nlohmann_json
  - cli11
  - libhwy 1.4.*
  - spirv-headers
  - libutf8proc
  - utfcpp
  - libuv
  - xbyak
  - zlib
  - snappy
  - libexif
  - openexr
  - libtiff
  - libwebp-base
  - libtinyobjloader
  - imgui 1.92.*
  - glfw
  - glad
  - freetype
  - font-ttf-source-code-pro
  - font-ttf-ibm-plex-sans
  - qtawesome
  - libegl-devel
  - libgl-devel
  - catch2 3.*
  - glslang
  - spirv-tools
