#include "interpreter/api/remedies.h"

#include <fmt/format.h>

#include "core/frontends/common/compile_request.h"

namespace fragstep::api {
namespace {

std::string texturesEntry(const ProblemParts& sampler) {
  return fmt::format(R"(CompileOptions::textures["{}{}{}"])", sampler.pass, sampler.pass.empty() ? "" : ":",
                     sampler.name);
}

}  // namespace

std::string libraryRemedy(const Problem& problem) {
  const ProblemParts& parts = problem.parts;
  switch (problem.kind) {
    case ProblemKind::MissingInclude: return "; name its folder in CompileOptions::includeFolders";
    case ProblemKind::MissingCompiler:
      return fmt::format(", or name it in the environment variable {}", kCompilerVariable);
    case ProblemKind::MissingEntryPoint: return "; name it in CompileOptions::entry";
    case ProblemKind::PictureAsShader: return "; bind it to a sampler in CompileOptions::textures";
    case ProblemKind::UnknownFill: return R"(; give it under "fills" in a scene file)";
    case ProblemKind::AssumedFill: return R"(; give another under "fills" in a scene file)";
    case ProblemKind::OutOfSteps: return "; Inputs::maxSteps raises the limit";
    case ProblemKind::UnsetUniform: return fmt::format(R"(; set it in Inputs::uniforms["{}"])", parts.name);
    case ProblemKind::UnsetInput:
      return fmt::format(R"(; give it a value in CompileOptions::varyings["{}"])", parts.name);
    case ProblemKind::UnsetAttribute: return R"(; feed it under "attributes" in a scene file)";
    case ProblemKind::UnboundSampler: return "; bind it in " + texturesEntry(parts);
    case ProblemKind::MissingPicture: return "; supply it in " + texturesEntry(parts);
    case ProblemKind::NumbersForSampler: return "; bind a picture in " + texturesEntry(parts);
    case ProblemKind::WantsMesh: return R"(; put it on one with "mesh" and "vertex" in a scene file)";
    case ProblemKind::WantsStandIns: return R"(; ask for them with "stand_ins" in a scene file)";
    case ProblemKind::SeveralShaders:
    case ProblemKind::NotRunHere:
    case ProblemKind::UnknownName:
    case ProblemKind::UnfitValue:
    case ProblemKind::MissingBrowser:
    case ProblemKind::CaptureTimedOut:
    case ProblemKind::Other: break;
  }
  return {};
}

}  // namespace fragstep::api
