#pragma once

#include <map>
#include <span>
#include <string>

#include "interpreter/scene/player.h"
#include "ui/gl/driver_names.h"
#include "ui/gl/gl_object.h"

namespace fragstep {

// A pass compiled by the driver. It draws one triangle over the viewport, from no vertex data.
class GlProgram {
 public:
  explicit GlProgram(const CompiledPass& pass);  // Throws GlUnavailable.

  bool discards() const { return discards_; }
  double driverSeconds() const { return driverSeconds_; }

  // Makes this the current program.
  void use(std::span<const UniformInfo> uniforms, Size viewport);
  // The location of a uniform or sampler, by its name in the scene; negative if the driver optimised it away.
  GLint locationOf(const std::string& path);

 private:
  DriverNames names_;
  GlProgramName program_;
  bool discards_ = false;
  double driverSeconds_ = 0;
  std::map<std::string, GLint> locations_;
};

}  // namespace fragstep
