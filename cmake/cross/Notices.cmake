# A cross build holds its libraries and fonts, so their notices go with it, in FOLDER.
function(fragstep_copy_notices folder)
  file(GLOB notices ${PROJECT_SOURCE_DIR}/build-sources/*/debian/copyright)
  foreach(package libfmt-dev nlohmann-json3-dev libcli11-dev libhwy-dev libstb-dev libutfcpp-dev spirv-headers libxbyak-dev
      libtinygltf-dev libtinyobjloader-dev fonts-jetbrains-mono fonts-inter python-qtawesome-common)
    file(GLOB notice /usr/share/doc/${package}/copyright)
    list(APPEND notices ${notice})
  endforeach()
  foreach(notice IN LISTS notices)
    string(REGEX REPLACE ".*/(build-sources|doc)/([^/]+)/.*" "\\2" package ${notice})
    configure_file(${notice} ${folder}/${package}.txt COPYONLY)
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${folder}/fragstep.txt COPYONLY)
endfunction()
