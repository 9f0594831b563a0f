#pragma once

#include <map>
#include <span>
#include <string>

#include "interpreter/scene/player.h"
#include "ui/gl/driver_names.h"
#include "ui/gl/gl_object.h"

namespace fragstep {

// A pass compiled by the driver. Without a vertex stage it draws one triangle over the viewport, from no vertex data.
class GlProgram {
 public:
  // For `ownOutput`, see Player::showsOwnOutput. Throws GlUnavailable.
  GlProgram(const CompiledPass& pass, bool ownOutput);

  bool marksDiscards() const { return marksDiscards_; }
  double driverSeconds() const { return driverSeconds_; }

  // Makes this the current program.
  void use(std::span<const UniformInfo> uniforms, Size viewport);
  // The location of a uniform or sampler, by its name in the scene; negative if the driver optimised it away.
  GLint locationOf(const std::string& path, ir::Stage stage = ir::Stage::Fragment);

 private:
  std::map<ir::Stage, DriverNames> names_;
  GlProgramName program_;
  bool marksDiscards_ = false;
  double driverSeconds_ = 0;
  std::map<std::string, GLint> locations_;
};

}  // namespace fragstep
