#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/play/uniform_names.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// What a host knows during one run of a pass.
struct HostState {
  Size size;
  double time = 0;
  int frame = 0;
  int face = 0;
  std::array<float, 4> mouse{};
  std::function<std::array<int, 3>(std::string_view sampler)> sizeOfSampler;  // Gives zeros for an unbound sampler.
  std::optional<CalendarTime> date;
  CameraView camera;
  bool inClipSpace = false;  // The draw's mesh needs no matrices, though the camera may look at others.
  std::function<std::vector<double>(std::string_view formula)> evaluate{};  // For a pass of a system.
};

// Which pass of which system a table is for. Both must outlive the table.
struct SystemPass {
  const PassSystem* system = nullptr;
  std::string_view name;
};

ir::Word wordOfNumber(double value, ir::Scalar scalar);

// The name in the variable's declaration; invalid if a host declares the variable.
Span shownSpanOf(const bytecode::Program& program, ir::VariableId variable);

// Where a stage's uniforms lie among a run's words, and where each value comes from.
class UniformTable {
 public:
  UniformTable() = default;
  UniformTable(const CompiledStage& stage, bool withCamera, SystemPass pass = {});

  // Returns false if the pass has no uniform of that name.
  bool set(const std::string& name, const std::vector<double>& values, Diagnostics& notes);
  // Likewise for colours of three numbers each, which get the alpha 1 in a vec4 or an array of vec4.
  bool setRgb(const std::string& name, const std::vector<double>& colours, Diagnostics& notes);

  // What a captured program set. The values of an array's element may run on through the later ones.
  void setRecorded(const std::string& name, const std::vector<double>& values);
  void setRecordedWords(ir::VariableId variable, std::uint32_t firstSlot, std::span<const ir::Word> words);

  // A uniform that both stages declare is one uniform, even if only `other` gives it an initialiser.
  void shareInitialisers(const UniformTable& other);
  void setHandles(const std::map<std::string, std::size_t, std::less<>>& handles);  // By the samplers' names.
  void fillWithStandIns(const MeshBounds& bounds);                                  // Fills only what is still unset.
  void addGivenMatrices(CameraView& view) const;

  std::vector<ir::Word> words(const HostState& state) const;
  std::vector<ir::Word> loadedWords(const HostState& state) const;  // With zeros for the words that no op loads.
  bool hasSameSources(const UniformTable& other) const { return sources_ == other.sources_; }
  std::vector<UniformInfo> list(const HostState& state, UniformDetail detail) const;
  std::vector<SamplerInfo> samplers() const;  // Not yet bound.
  std::vector<std::string_view> names() const { return names_.all(); }

  std::vector<std::string> namesOfStandIns() const;  // Of the members in which the code reads one.
  bool readsProjection() const;                      // Whether the code projects with one of the camera's matrices.
  bool readsUnset() const;                           // Whether any op loads a word that has been given no value.
  // The members with an unset word among `slots`, which has a flag for each word.
  std::vector<UnsetUniform> unsetAmong(const std::vector<bool>& slots) const;

 private:
  // A uniform variable that is no struct, or else a field of a struct or block, at any depth. Arrays stay whole.
  struct Member : UniformPart {
    std::string name;  // Such as "frame.time".
    HostUniform fromHost;
    std::string sizedLike;  // The sampler whose size the member holds, as u_tex0Resolution holds that of u_tex0.
    CameraValue fromCamera;
    const ShaderParameter* parameter = nullptr;  // In the compiled stage, which outlives the table.
    const std::string* formula = nullptr;        // In the pass system.
    bool sharedByPasses = false;  // The parameter is the system's, and is set by its bare name in whichever block.

    bool knownToHost() const {
      return fromHost.value != HostValue::None || !sizedLike.empty() || fromCamera || formula != nullptr;
    }
  };

  void addMembers(const UniformPart& part, const std::string& name, std::string_view lastName, const Host& host);
  void supplyFromSystem(Member& member, SystemPass pass);
  void chooseSources(Member& member, const Host& host);
  std::vector<ir::Word> typedWords(const HostState& state) const;  // `words`, before colours are decoded from sRGB.
  std::string nameOfUnset(const Member& member, std::uint32_t slot) const;
  bool isLoaded(std::uint32_t offset, std::uint32_t count) const;

  std::shared_ptr<const bytecode::Program> program_;
  bool withCamera_ = false;
  bool holdsTransposes_;  // See holdsTransposedMatrices.
  UniformNames names_;
  std::vector<std::uint32_t> halfSlots_;  // Those of WGSL's f16.
  std::vector<Member> members_;
  // These three have an entry for each word.
  std::vector<ir::Word> words_;
  std::vector<UniformInfo::Source> sources_;
  std::vector<bool> loaded_;
};

// The fragment stage's uniforms or samplers, then those that only the vertex stage declares.
template <class Info>
std::vector<Info> mergeStages(std::vector<Info> fragment, std::vector<Info> vertex) {
  std::map<std::string, std::size_t> declared;
  for (std::size_t index = 0; index < fragment.size() && !vertex.empty(); ++index)
    declared[fragment[index].name] = index;
  for (Info& info : vertex) {
    const auto shared = declared.find(info.name);
    if (shared == declared.end()) {
      fragment.push_back(std::move(info));
    } else if (info.used) {
      fragment[shared->second].used = true;
    }
  }
  return fragment;
}

}  // namespace fragstep
