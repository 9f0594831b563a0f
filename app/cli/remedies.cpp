#include "app/cli/remedies.h"

#include <fmt/format.h>

namespace fragstep {
namespace {

std::string textureOption(const ProblemParts& sampler) {
  if (sampler.pass.empty()) return fmt::format("--texture {}=PATH", sampler.name);
  return fmt::format("--texture '{}:{}=PATH'", sampler.pass, sampler.name);
}

}  // namespace

std::string commandLineRemedy(const Problem& problem) {
  const ProblemParts& parts = problem.parts;
  switch (problem.kind) {
    case ProblemKind::MissingInclude: return "; name its folder with -I";
    case ProblemKind::MissingCompiler: return ", or name it with --compiler";
    case ProblemKind::MissingEntryPoint: return "; name it with --entry";
    case ProblemKind::PictureAsShader: return "; bind it to a sampler with --texture";
    case ProblemKind::SeveralShaders:
      return parts.name.empty() ? "; choose another with --shader ID or NAME" : "; choose another with --shader NAME";
    case ProblemKind::UnknownFill: return fmt::format("; give it with --fill '{}=TEXT'", parts.name);
    case ProblemKind::AssumedFill: return fmt::format("; --fill '{}=TEXT' gives another", parts.name);
    case ProblemKind::OutOfSteps: return "; --max-steps raises the limit";
    case ProblemKind::UnsetUniform: return fmt::format("; set it with --uniform {}=VALUE", parts.name);
    case ProblemKind::UnsetInput: return fmt::format("; give it a value with --input {}=EXPRESSION", parts.name);
    case ProblemKind::UnsetAttribute:
      return fmt::format("; feed it with --attribute {}=position|normal|uv|tangent|color|NUMBERS", parts.name);
    case ProblemKind::UnboundSampler: return "; bind it with " + textureOption(parts);
    case ProblemKind::MissingPicture: return "; supply it with " + textureOption(parts);
    case ProblemKind::NumbersForSampler: return "; bind a picture with --texture";
    case ProblemKind::WantsMesh:
      return fmt::format("; put it on one with {}--mesh sphere --stand-ins",
                         parts.name.empty() ? "" : fmt::format("--vertex {} ", parts.name));
    case ProblemKind::WantsStandIns: return "; ask for them with --stand-ins";
    case ProblemKind::MissingBrowser: return "; install one, or name it with --browser";
    case ProblemKind::CaptureTimedOut: return "; --timeout gives it longer";
    case ProblemKind::NotRunHere:
    case ProblemKind::UnknownName:
    case ProblemKind::UnfitValue:
    case ProblemKind::Other: break;
  }
  return {};
}

}  // namespace fragstep
