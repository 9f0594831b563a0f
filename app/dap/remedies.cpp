#include "app/dap/remedies.h"

#include <fmt/format.h>

namespace fragstep::dap {
namespace {

std::string texturesAttribute(const ProblemParts& sampler) {
  return fmt::format(R"(the launch attribute "textures": {{"{}{}{}": "PATH"}})", sampler.pass,
                     sampler.pass.empty() ? "" : ":", sampler.name);
}

}  // namespace

std::string launchRemedy(const Problem& problem) {
  const ProblemParts& parts = problem.parts;
  switch (problem.kind) {
    case ProblemKind::MissingInclude: return R"(; name its folder in the launch attribute "includes")";
    case ProblemKind::MissingCompiler: return R"(, or name it in the launch attribute "compiler")";
    case ProblemKind::MissingEntryPoint: return R"(; name it in the launch attribute "entry")";
    case ProblemKind::PictureAsShader: return R"(; bind it to a sampler in the launch attribute "textures")";
    case ProblemKind::SeveralShaders: return R"(; choose another by id or name in the launch attribute "shader")";
    case ProblemKind::UnknownFill:
      return fmt::format(R"(; give it with the launch attribute "fills": {{"{}": "TEXT"}})", parts.name);
    case ProblemKind::AssumedFill: return R"(; the launch attribute "fills" gives another)";
    case ProblemKind::OutOfSteps: return R"(; the launch attribute "maxSteps" raises the limit)";
    case ProblemKind::UnsetUniform:
      return fmt::format(R"(; set it with the launch attribute "uniforms": {{"{}": VALUE}})", parts.name);
    case ProblemKind::UnsetInput:
      return fmt::format(R"(; give it a value with the launch attribute "inputs": {{"{}": "EXPRESSION"}})", parts.name);
    case ProblemKind::UnsetAttribute:
      return fmt::format(R"(; feed it with the launch attribute "attributes": {{"{}": "PART OR NUMBERS"}})",
                         parts.name);
    case ProblemKind::UnboundSampler: return "; bind it with " + texturesAttribute(parts);
    case ProblemKind::MissingPicture: return "; supply it with " + texturesAttribute(parts);
    case ProblemKind::NumbersForSampler: return "; bind a picture with " + texturesAttribute(parts);
    case ProblemKind::WantsMesh: return R"(; put it on one with the launch attributes "mesh" and "vertex")";
    case ProblemKind::WantsStandIns: return R"(; ask for them with the launch attribute "standIns": true)";
    case ProblemKind::NotRunHere:
    case ProblemKind::UnknownName:
    case ProblemKind::UnfitValue:
    case ProblemKind::MissingBrowser:
    case ProblemKind::CaptureTimedOut:
    case ProblemKind::Other: break;
  }
  return {};
}

}  // namespace fragstep::dap
