#include "ui/model/remedies.h"

#include <fmt/format.h>

#include "core/frontends/common/compile_request.h"

namespace fragstep {

std::string windowRemedy(const Problem& problem) {
  switch (problem.kind) {
    case ProblemKind::MissingInclude: return "; add its folder under Include folders in the Compile panel";
    case ProblemKind::MissingCompiler:
      return fmt::format(", or name it in the environment variable {}", kCompilerVariable);
    case ProblemKind::MissingEntryPoint: return "; name it under Entry point in the Compile panel";
    case ProblemKind::PictureAsShader: return "; open a shader, then choose the picture in the Textures panel";
    case ProblemKind::UnknownFill: return "; give it under Values from the program in the Compile panel";
    case ProblemKind::AssumedFill: return "; give another under Values from the program in the Compile panel";
    case ProblemKind::OutOfSteps: return "; step through a pixel to see why";
    case ProblemKind::UnsetUniform: return "; set it in the Uniforms panel";
    case ProblemKind::UnsetInput: return "; give it a value under Varyings in the Uniforms panel";
    case ProblemKind::UnsetAttribute: return "; choose what feeds it in the Mesh panel";
    case ProblemKind::UnboundSampler:
    case ProblemKind::MissingPicture:
    case ProblemKind::NumbersForSampler: return "; choose a picture in the Textures panel";
    case ProblemKind::WantsMesh: return "; put it on one in the Mesh panel";
    case ProblemKind::WantsStandIns: return "; turn them on in the Mesh panel";
    case ProblemKind::MissingBrowser: return "; install one";
    case ProblemKind::SeveralShaders:
    case ProblemKind::NotRunHere:
    case ProblemKind::UnknownName:
    case ProblemKind::UnfitValue:
    case ProblemKind::CaptureTimedOut:
    case ProblemKind::Other: break;
  }
  return {};
}

}  // namespace fragstep
