#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/pipeline/targets.h"
#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

class SystemPlan;

struct TargetInfo {
  std::string name;
  Size size;
  int faces = 1;
  int samples = 1;
  ColourFormat colour;
  std::optional<DepthFormat> depth;  // Set for a depth target.
  bool stencil = false;              // Some draw tests a stencil beside these depths.
  bool persistent = false;
  std::vector<std::size_t> writers;  // The passes that have the target attached, in order.
};

// The targets of one draw, as indices into TargetPlan::all.
struct Attachments {
  std::vector<std::optional<std::size_t>> colours;  // By output location.
  std::optional<std::size_t> depth;

  std::vector<std::size_t> all() const;                             // The colours, then the depth. Never empty.
  std::optional<std::size_t> locationOf(std::size_t target) const;  // Nothing for the depth.
  bool operator==(const Attachments&) const = default;
};

// What TargetPlan::sizeOf gives, without a compile.
Size sizeOfPass(const Scene& scene, std::size_t pass);

// What TargetPlan::passShownBy gives. Throws InputError if the view names no pass of the scene.
std::size_t viewedPassOf(const Scene& scene);

// Which draw renders into which target.
class TargetPlan {
 public:
  TargetPlan() = default;
  // A draw whose targets do not fit together gets targets of its own, and a mistake.
  TargetPlan(const Scene& scene, const CompiledScene& compiled);
  explicit TargetPlan(const Scene& scene);  // Before a compile, which tells only at what locations colours are written.

  const std::vector<TargetInfo>& all() const { return targets_; }
  const TargetInfo& operator[](std::size_t target) const { return targets_.at(target); }
  // By a target's name, or else by that of a pass, which stands for its first target.
  std::optional<std::size_t> find(std::string_view name) const;

  // The pass that the view names, or else the last that draws on the view's target, or else that of the picture.
  std::size_t passShownBy(const Scene& scene) const;

  const SystemPlan* system() const { return system_.get(); }  // Null if the scene has no pass system.
  bool skips(std::size_t pass) const;  // A skipped pass can still be shown and stepped, but no other pass reads it.

  const Attachments& attachmentsOf(std::size_t pass) const { return draws_.at(pass).attachments; }
  TargetLayout layoutOf(std::size_t pass) const;
  Size sizeOf(std::size_t pass) const;
  const std::string& mistakeOf(std::size_t pass) const { return draws_.at(pass).mistake; }  // Empty if there is none.

  // Whether the pass's clear leaves nothing of what the target held.
  bool wipes(std::size_t pass, std::size_t target) const;
  // The last pass before `pass` that has the target attached.
  std::optional<std::size_t> writerBefore(std::size_t pass, std::size_t target) const;
  // The passes up to and including `pass` that have drawn on the target since it was last wiped.
  std::vector<std::size_t> writersUpTo(std::size_t pass, std::size_t target) const;

 private:
  class Builder;
  struct PlannedDraw {
    std::string name;
    Attachments attachments;
    Clear clear;
    std::string mistake;
  };

  std::shared_ptr<const SystemPlan> system_;
  std::vector<TargetInfo> targets_;
  std::vector<PlannedDraw> draws_;
};

}  // namespace fragstep
