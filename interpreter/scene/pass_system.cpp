#include "interpreter/scene/pass_system.h"

#include <algorithm>

namespace fragstep {

std::string macroOfParameter(const std::string& name) { return "FRAGSTEP_VALUE_OF_" + name; }

const SystemDraw& PassSystem::drawOf(const std::string& pass) const {
  static const SystemDraw kDefaults;
  const auto found = draws.find(pass);
  return found == draws.end() ? kDefaults : found->second;
}

const ShaderParameter* PassSystem::parameterNamed(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &ShaderParameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

const std::string* PassSystem::formulaOf(const std::string& pass, const std::string& uniform) const {
  for (const Supplies* offered : {&drawOf(pass).supplies, &supplies}) {
    if (const auto found = offered->uniforms.find(uniform); found != offered->uniforms.end()) return &found->second;
  }
  return nullptr;
}

}  // namespace fragstep
