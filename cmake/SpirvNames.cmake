# Adds to TARGET the names of SPIR-V's opcodes and enumerants, taken from the installed headers.
function(fragstep_add_spirv_names target)
  find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.hpp11 REQUIRED)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${SPIRV_INCLUDE_DIR}>)
  file(READ ${SPIRV_INCLUDE_DIR}/spirv/unified1/spirv.hpp11 core)
  file(READ ${SPIRV_INCLUDE_DIR}/spirv/unified1/GLSL.std.450.h glsl)

  set(tables "")
  foreach(kind Op Capability BuiltIn StorageClass ExecutionModel GLSLstd450)
    string(REGEX MATCH "enum (class )?${kind} [^}]*}" body "${core}${glsl}")
    string(REGEX MATCHALL "[A-Za-z0-9_]+ = [0-9]+," entries "${body}")
    list(TRANSFORM entries REPLACE "^(GLSLstd450)?([A-Za-z0-9_]+) = ([0-9]+)," "{\\3, \"\\2\"},")
    list(JOIN entries "\n" rows)
    string(APPEND tables "constexpr Enumerant k${kind}Rows[] = {\n${rows}\n};\n"
      "constinit const std::span<const Enumerant> k${kind}Names(k${kind}Rows);\n")
  endforeach()

  set(source ${CMAKE_CURRENT_BINARY_DIR}/spirv_names.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
    "#include \"core/frontends/spirv/reader/names.h\"\nnamespace fragstep::spirv {\n@tables@}\n")
  target_sources(${target} PRIVATE ${source})
endfunction()
