# Precompiles the libraries' headers, which take most of an unoptimised build's time. The project's own headers stay
# out, so that a build with a unit for each file still finds a missing include.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

function(fragstep_use_precompiled_headers target)
  # Programs would get -fPIE, and a precompiled header serves only the flags that it was made with.
  target_compile_options(${target} PRIVATE -fPIC)
  target_link_libraries(${target} PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
  if(NOT target STREQUAL fragstep_precompiled)
    target_precompile_headers(${target} REUSE_FROM fragstep_precompiled)
  endif()
endfunction()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(fragstep_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
fragstep_configure(fragstep_precompiled)
target_precompile_headers(fragstep_precompiled PRIVATE
  <algorithm> <chrono> <cmath> <condition_variable> <functional> <map> <memory> <mutex> <optional> <ranges> <set>
  <span> <stop_token> <thread> <unordered_map> <unordered_set> <variant> <fmt/format.h> <fmt/ranges.h>
  <nlohmann/json.hpp>)
