#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// What a host knows during one run of a pass.
struct HostState {
  Size size;
  double time = 0;
  int frame = 0;
  int face = 0;
  std::array<float, 4> mouse{};
  std::function<std::array<int, 3>(std::string_view sampler)> sizeOfSampler;  // Zeros if it has none.
};

// Where a pass's uniforms lie, and where each gets its value. Its handles are numbered in order of declaration.
class UniformTable {
 public:
  UniformTable() = default;
  explicit UniformTable(const CompiledPass& pass);

  // Returns false if the pass has no uniform of that name.
  bool set(const std::string& name, const std::vector<double>& values, Diagnostics& notes);

  std::vector<ir::Word> words(const HostState& state) const;
  std::vector<UniformInfo> list(const HostState& state) const;
  std::vector<SamplerInfo> samplers() const;  // As yet unbound.
  std::vector<std::string_view> names() const;

 private:
  struct Entry {
    ir::VariableId variable = 0;
    std::uint32_t offset = 0;
    HostUniform fromHost;
    std::string sizedLike;  // The sampler whose size it holds, as u_tex0Resolution does.
    bool used = false;
  };
  struct Part {
    std::uint32_t offset = 0;
    ir::Type type;
    const Entry* entry = nullptr;
  };

  void addEntry(ir::VariableId id, const Host& host, bool used);
  std::optional<Part> find(std::string_view name) const;
  const ir::Variable& variableOf(const Entry& entry) const { return program_->variables[entry.variable]; }

  std::shared_ptr<const bytecode::Program> program_;
  std::vector<Entry> entries_;
  std::vector<ir::Word> words_;
  std::vector<UniformInfo::Source> sources_;  // For each word.
};

}  // namespace fragstep
