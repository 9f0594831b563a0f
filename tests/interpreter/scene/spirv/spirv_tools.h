#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "core/system/process.h"
#include "tests/interpreter/scene/played.h"

// glslang and SPIRV-Tools make the modules that the tests import.
namespace fragstep {

// Runs a tool that reads `input` from the file "in.frag" and writes "out".
inline std::string runSpirvTool(std::vector<std::string> words, std::string_view input) {
  const ScratchFolder folder;
  folder.write("in.frag", input);
  const std::optional<std::string> program = findProgram(words[0]);
  if (!program) FAIL(words[0] + " is not installed");
  words[0] = *program;
  words.insert(words.end(), {"in.frag", "-o", "out"});
  const ProcessResult run = runProcess(words, folder.root(), std::chrono::minutes(2));
  if (!run.succeeded) FAIL(run.output);
  return folder.read("out");
}

inline std::string assembled(std::string_view text) { return runSpirvTool({"spirv-as"}, text); }
inline std::string optimised(std::string_view module) {
  return runSpirvTool({"spirv-opt", "-O", "--skip-validation"}, module);
}

// `text` starts on line 2, and writes to `color`.
inline std::string vulkanModule(std::string_view text, const std::string& debugOption = "-g") {
  return runSpirvTool({"glslangValidator", "-V", debugOption},
                      "#version 450\nlayout(location = 0) out vec4 color; " + std::string(text));
}

struct ModuleParts {
  std::string head;  // Capabilities and imports.
  std::string debug;
  std::string declarations;
  std::string body;  // Of `main`, which writes to %color, up to its last terminator.
};

inline std::string assembledShader(const ModuleParts& parts) {
  return assembled("OpCapability Shader\n" + parts.head + R"(
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %color
    OpExecutionMode %main OriginUpperLeft
  )" + parts.debug +
                   R"(
    OpDecorate %color Location 0
    %void = OpTypeVoid  %mainType = OpTypeFunction %void  %bool = OpTypeBool
    %float = OpTypeFloat 32  %int = OpTypeInt 32 1  %uint = OpTypeInt 32 0  %vec4 = OpTypeVector %float 4
    %outVec4 = OpTypePointer Output %vec4  %color = OpVariable %outVec4 Output
  )" + parts.declarations +
                   "\n%main = OpFunction %void None %mainType\n%start = OpLabel\n" + parts.body + "\nOpFunctionEnd");
}

inline Scene moduleScene(std::string bytes) { return smallScene(std::move(bytes), "a.spv"); }

inline Scene throughGlslang(Scene scene) {
  scene.code.options.compiler = "glslangValidator";
  return scene;
}

}  // namespace fragstep
