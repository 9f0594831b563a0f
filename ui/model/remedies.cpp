#include "ui/model/remedies.h"

#include <fmt/format.h>

#include "core/frontends/common/compile_request.h"

namespace fragstep {

std::string windowRemedy(const Problem& problem) {
  const ProblemParts& parts = problem.parts;
  switch (problem.kind) {
    case ProblemKind::MissingInclude:
      return R"(; choose File > Save scene… and name the folder under "include" in that file)";
    case ProblemKind::MissingCompiler:
      return fmt::format(", or name it in the environment variable {}", kCompilerVariable);
    case ProblemKind::MissingEntryPoint: return R"(; choose File > Save scene… and name it under "entry" in that file)";
    case ProblemKind::PictureAsShader: return "; open a shader, then choose the picture in the Textures panel";
    case ProblemKind::OutOfSteps: return "; step through a pixel to see why";
    case ProblemKind::UnsetUniform: return "; set it in the Uniforms panel";
    case ProblemKind::UnsetInput:
      return fmt::format(R"(; choose File > Save scene… and add "inputs": {{"{}": "EXPRESSION"}} to that file)",
                         parts.name);
    case ProblemKind::UnsetAttribute: return "; choose what feeds it in the Mesh panel";
    case ProblemKind::UnboundSampler:
    case ProblemKind::MissingPicture:
    case ProblemKind::NumbersForSampler: return "; choose a picture in the Textures panel";
    case ProblemKind::SeveralShaders:
    case ProblemKind::UnknownName:
    case ProblemKind::UnfitValue:
    case ProblemKind::Other: break;
  }
  return {};
}

}  // namespace fragstep
