#include "core/bytecode/linker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "core/ir/printer.h"
#include "core/source/diagnostics.h"
#include "core/support/spelling.h"

namespace fragstep::bytecode {
namespace {

using Site = std::pair<std::int64_t, int>;  // A location and a component.

// Each column, element and field begins a location of its own.
std::vector<Site> sitesOf(const ir::Port& port) {
  std::vector<Site> sites;
  std::int64_t location = port.location;
  for (const ir::Leaf& leaf : ir::leavesOf(port.type)) {
    const ir::Shape shape = leaf.type.shape();
    for (int column = 0; column < shape.columns; ++column, ++location) {
      for (int row = 0; row < shape.rows; ++row) sites.emplace_back(location, port.component + row);
    }
  }
  return sites;
}

// Two compiles never share a struct, so structs are compared by their members.
bool isAlike(const ir::Type& a, const ir::Type& b) {
  if (a.kind() != b.kind()) return false;
  if (a.isArray()) return a.length() == b.length() && isAlike(a.element(), b.element());
  if (!a.isStruct()) return a == b;
  return std::ranges::equal(a.fields(), b.fields(), [](const ir::Field& left, const ir::Field& right) {
    return left.name == right.name && isAlike(left.type, right.type);
  });
}

bool differsOnlyInLength(const ir::Type& a, const ir::Type& b) {
  return a.isArray() && b.isArray() && isAlike(a.element(), b.element());
}

// Direct3D lets an input have fewer components than the output with its semantic.
bool takesFirstComponents(const ir::Type& input, const ir::Type& output) {
  return input.notation() == ir::Notation::Hlsl && (input.isScalar() || input.isVector()) && output.isVector() &&
         input.shape().scalar == output.shape().scalar && input.slots() < output.slots();
}

bool isBuiltInPort(const ir::Port& port) { return port.name.starts_with("gl_"); }

class Linker {
 public:
  Linker(const Program& vertex, const Program& fragment)
      : vertex_(*vertex.module), fragment_(*fragment.module), inputs_(fragment.inputs) {
    for (std::uint32_t output = 0; output < vertex_.outputs.size(); ++output) {
      for (const ir::Port& port : vertex_.outputs[output].ports) offer(output, port);
    }
  }

  Linkage run() && {
    for (const Input& input : inputs_) {
      if (input.role != ir::Input::Role::Varying) continue;
      const bool bySemantic = vertex_.clipSpace == ir::ClipSpace::Direct3d && !input.semantic.empty();
      for (ir::Port port : input.ports) {
        // A port that is named by its semantic has only a location that its source wrote, with [[vk::location]].
        if (bySemantic && input.ports.size() == 1 && port.name != input.semantic) locateSemantic(port, input.semantic);
        connect(port, input.firstSlot + port.offset);
      }
    }
    compareUniforms();
    std::ranges::sort(linkage_.varyings, {}, &VaryingLink::inputSlot);
    return std::move(linkage_);
  }

 private:
  // One scalar of a vertex's output.
  struct Source {
    const ir::Port* port = nullptr;
    std::uint32_t output = 0;
    std::uint32_t slot = 0;  // Within the port.
    ir::Scalar scalar = ir::Scalar::Float;
  };

  void offer(std::uint32_t output, const ir::Port& port) {
    byName_.emplace(port.name, Source{&port, output});
    if (port.location < 0) return;
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(port.type);
    const std::vector<Site> sites = sitesOf(port);
    for (std::uint32_t slot = 0; slot < sites.size(); ++slot) {
      const auto [known, isNew] = bySite_.emplace(sites[slot], Source{&port, output, slot, scalars[slot]});
      if (isNew) continue;
      report(Severity::Error, vertex_, port.span,
             fmt::format("'{}' and '{}' share location {}", port.name, known->second.port->name, sites[slot].first));
      report(Severity::Note, vertex_, known->second.port->span,
             fmt::format("'{}' is declared here", known->second.port->name));
      return;
    }
  }

  // An outside compiler numbers each stage's locations by itself, so in HLSL the semantic says which output is meant.
  void locateSemantic(ir::Port& port, const std::string& semantic) const {
    const auto given = byName_.find(semantic);
    port.name = semantic;
    port.location = given == byName_.end() ? -1 : given->second.port->location;
  }

  void connect(const ir::Port& port, std::uint32_t firstSlot) {
    if (port.location >= 0 && bySite_.contains({port.location, port.component})) {
      connectByLocation(port, firstSlot);
      return;
    }
    const auto named = byName_.find(port.name);
    if (named == byName_.end()) {
      if (port.used) reportMissing(port);
    } else if (const ir::Port& given = *named->second.port; port.location >= 0 && given.location >= 0) {
      if (!port.used) return;
      reportBoth(Severity::Error, port, given,
                 fmt::format("'{}' is at location {} here, but at location {} in the vertex shader", port.name,
                             port.location, given.location));
    } else {
      connectByName(port, firstSlot, named->second);
    }
  }

  // As in Vulkan, an input may take fewer components than the output has.
  void connectByLocation(const ir::Port& port, std::uint32_t firstSlot) {
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(port.type);
    const std::vector<Site> sites = sitesOf(port);
    const ir::Port& first = *bySite_.at(sites.front()).port;
    for (std::uint32_t slot = 0; slot < sites.size(); ++slot) {
      const auto source = bySite_.find(sites[slot]);
      if (source != bySite_.end() && source->second.scalar == scalars[slot]) {
        add(source->second, port, firstSlot + slot);
        continue;
      }
      reportBoth(port.used ? Severity::Error : Severity::Warning, port, first,
                 fmt::format("'{}' at location {} is '{}' here, but the vertex shader's '{}' there is '{}'", port.name,
                             port.location, port.type.name(), first.name, first.type.name()));
      return;
    }
    warnOfDoubts(port, first);
  }

  void connectByName(const ir::Port& port, std::uint32_t firstSlot, Source source) {
    const ir::Port& given = *source.port;
    // Each stage gives a built-in array the length that the stage itself uses.
    const bool lengthsMayDiffer = isBuiltInPort(port) && differsOnlyInLength(port.type, given.type);
    if (!isAlike(port.type, given.type) && !lengthsMayDiffer && !takesFirstComponents(port.type, given.type)) {
      reportBoth(port.used ? Severity::Error : Severity::Warning, port, given,
                 describeTypes(port.name, port.type, given.type));
      return;
    }
    const std::vector<ir::Scalar> scalars = ir::scalarsOf(port.type);
    for (source.slot = 0; source.slot < std::min(port.type.slots(), given.type.slots()); ++source.slot) {
      source.scalar = scalars[source.slot];
      add(source, port, firstSlot + source.slot);
    }
    warnOfDoubts(port, given);
  }

  void add(const Source& source, const ir::Port& port, std::uint32_t inputSlot) {
    linkage_.varyings.push_back({source.output, source.port->offset + source.slot, inputSlot,
                                 source.scalar == ir::Scalar::Float ? port.interpolation : ir::Interpolation::Flat});
  }

  void warnOfDoubts(const ir::Port& port, const ir::Port& given) {
    if (!port.used) return;
    if (!given.used) {
      reportBoth(Severity::Warning, port, given,
                 fmt::format("the vertex shader never writes '{}', so it is zero", given.name));
    } else if (given.interpolation != port.interpolation && given.interpolation != ir::Interpolation::Smooth) {
      reportBoth(Severity::Warning, port, given,
                 fmt::format("'{}' is '{}' here, which counts, but '{}' in the vertex shader", port.name,
                             ir::qualifierOf(port.interpolation), ir::qualifierOf(given.interpolation)));
    }
  }

  void reportMissing(const ir::Port& port) {
    const Span entry = vertex_.entry == ir::kNone ? Span{} : vertex_.functions[vertex_.entry].span;
    std::vector<std::string_view> names;
    names.reserve(byName_.size());
    for (const auto& [name, source] : byName_) names.push_back(name);
    if (isBuiltInPort(port)) {
      report(Severity::Warning, fragment_, port.span,
             fmt::format("the vertex shader writes nothing for '{}', so it is zero", port.name));
    } else if (port.location >= 0 && !bySite_.empty()) {
      report(Severity::Error, fragment_, port.span,
             fmt::format("the vertex shader has no output at location {}, for '{}'", port.location, port.name));
    } else {
      report(Severity::Error, fragment_, port.span,
             fmt::format("the vertex shader has no output '{}'{}", port.name, suggestName(port.name, names)));
    }
    if (const auto close = byName_.find(closestName(port.name, names));
        close != byName_.end() && !isBuiltInPort(port)) {
      report(Severity::Note, vertex_, close->second.port->span,
             fmt::format("the vertex shader declares '{}' here", close->first));
    } else {
      report(Severity::Note, vertex_, entry,
             names.empty() ? std::string("this vertex shader has no outputs but its position")
                           : fmt::format("this vertex shader's outputs are {}", fmt::join(names, ", ")));
    }
  }

  // A block's instance name is private to its stage, and an array may take its length from its uses.
  void compareUniforms() {
    std::map<std::string_view, const ir::Variable*> declared;
    const auto isShared = [](const ir::Variable& variable) {
      return variable.storage == ir::Storage::Uniform && !variable.hidden && !variable.type.isStruct() &&
             !variable.name.starts_with('_');
    };
    for (const ir::Variable& variable : vertex_.variables) {
      if (isShared(variable)) declared.emplace(variable.name, &variable);
    }
    for (const ir::Variable& variable : fragment_.variables) {
      const auto other = isShared(variable) ? declared.find(variable.name) : declared.end();
      if (other == declared.end()) continue;
      const ir::Type& type = other->second->type;
      if (isAlike(variable.type, type) || differsOnlyInLength(variable.type, type)) continue;
      report(Severity::Error, fragment_, variable.span,
             "the uniform " + describeTypes(variable.name, variable.type, type));
      report(Severity::Note, vertex_, other->second->span,
             fmt::format("the vertex shader declares '{}' here", variable.name));
    }
  }

  static std::string describeTypes(const std::string& name, const ir::Type& here, const ir::Type& there) {
    if (here.name() == there.name()) return fmt::format("'{}' has other members here than in the vertex shader", name);
    return fmt::format("'{}' is '{}' here, but '{}' in the vertex shader", name, here.name(), there.name());
  }

  void reportBoth(Severity severity, const ir::Port& port, const ir::Port& given, std::string message) {
    report(severity, fragment_, port.span, std::move(message));
    report(Severity::Note, vertex_, given.span, fmt::format("the vertex shader declares '{}' here", given.name));
  }

  void report(Severity severity, const ir::Module& module, Span span, std::string message) {
    linkage_.problems.push_back(locate(Diagnostic(severity, span, std::move(message)), module.sources));
  }

  const ir::Module& vertex_;
  const ir::Module& fragment_;
  const std::vector<Input>& inputs_;
  std::map<std::string_view, Source> byName_;
  std::map<Site, Source> bySite_;
  Linkage linkage_;
};

}  // namespace

bool Linkage::ok() const { return std::ranges::count(problems, Severity::Error, &Problem::severity) == 0; }

Linkage link(const Program& vertex, const Program& fragment) { return Linker(vertex, fragment).run(); }

}  // namespace fragstep::bytecode
