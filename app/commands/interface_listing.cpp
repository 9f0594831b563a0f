#include "app/commands/interface_listing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/ir/printer.h"
#include "interpreter/scene/play/uniform_table.h"
#include "interpreter/trace/value_text.h"

namespace fragstep {
namespace {

constexpr std::size_t kListedValueLength = 48;
constexpr std::size_t kWidestInterfaceCell = 32;  // A longer cell moves only the rest of its own row.

struct ValueOrigin {
  std::string_view key;  // For JSON.
  std::string_view words;
};

ValueOrigin originOf(const UniformInfo& uniform) {
  switch (uniform.source) {
    case UniformInfo::Source::Initialiser:
      if (uniform.parameter && !uniform.parameter->initial.empty()) return {"default", "default"};
      return {"initialiser", "initialiser"};
    case UniformInfo::Source::Host: return {"host", "from the host"};
    case UniformInfo::Source::Scene: return {"given", "given"};
    case UniformInfo::Source::StandIn: return {"stand-in", "stand-in"};
    case UniformInfo::Source::Zero: break;
  }
  return {"unset", "unset"};
}

ValueOrigin originOf(const SamplerInfo& sampler) {
  if (sampler.standIn) return {"stand-in", "stand-in"};
  if (!sampler.input && sampler.size.width > 0) return {"default", "default"};
  if (!sampler.input) return {"unbound", "unbound"};
  switch (sampler.input->kind) {
    case TextureInput::Kind::Pass: return {"pass", "pass"};
    case TextureInput::Kind::Picture: return {"text", "in the text"};
    case TextureInput::Kind::Keyboard: return {"keyboard", "from the host"};
    case TextureInput::Kind::Missing: return {"stand-in", "missing"};
    case TextureInput::Kind::File: break;
  }
  return {"file", "file"};
}

ValueOrigin originOf(AttributeMatch::Reason reason) {
  switch (reason) {
    case AttributeMatch::Reason::Given: return {"given", "given"};
    case AttributeMatch::Reason::Name: return {"name", "by its name"};
    case AttributeMatch::Reason::Semantic: return {"semantic", "by its semantic"};
    case AttributeMatch::Reason::Guess: return {"guess", "guessed"};
    case AttributeMatch::Reason::Nothing: break;
  }
  return {"unset", "unset"};
}

Json flatNumbers(const UniformInfo& uniform) {
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(uniform.type);
  Json numbers = Json::array();
  for (std::size_t slot = 0; slot < scalars.size(); ++slot) {
    const double number = numberOf(scalars[slot], uniform.value[slot]);
    numbers.push_back(scalars[slot] == ir::Scalar::Float ? floatToJson(static_cast<float>(number))
                                                         : Json(static_cast<std::int64_t>(number)));
  }
  return numbers;
}

Json parameterJson(const ShaderParameter& parameter) {
  Json json = Json::object();
  if (!parameter.label.empty()) json["label"] = parameter.label;
  if (!parameter.group.empty()) json["group"] = parameter.group;
  if (!parameter.description.empty()) json["description"] = parameter.description;
  if (!parameter.initial.empty()) json["default"] = parameter.initial;
  if (parameter.hasRange()) {
    json["min"] = parameter.least;
    json["max"] = parameter.greatest;
  }
  if (parameter.step > 0) json["step"] = parameter.step;
  if (parameter.colour) json["color"] = true;
  for (const ShaderParameter::Choice& choice : parameter.choices)
    json["choices"].push_back(Json{{"label", choice.label}, {"value", choice.value}});
  return json;
}

// Such as `  [0 to 1 by 0.1; "Strength"]`; empty if there is nothing to say.
std::string parameterWords(const ShaderParameter& parameter) {
  std::vector<std::string> parts;
  if (parameter.colour) parts.emplace_back("colour");
  if (parameter.hasRange() && parameter.choices.empty()) {
    parts.push_back(fmt::format("{:g} to {:g}", fmt::join(parameter.least, ","), fmt::join(parameter.greatest, ",")));
    if (parameter.step > 0) parts.back() += fmt::format(" by {:g}", parameter.step);
  }
  std::vector<std::string> choices;
  choices.reserve(parameter.choices.size());
  for (const ShaderParameter::Choice& choice : parameter.choices)
    choices.push_back(fmt::format("{:g} {}", choice.value, choice.label));
  if (!choices.empty()) parts.push_back(fmt::format("{}", fmt::join(choices, ", ")));
  if (!parameter.label.empty() && parameter.label != parameter.name) parts.push_back('"' + parameter.label + '"');
  if (!parameter.group.empty()) parts.push_back("in " + parameter.group);
  std::string words = fmt::format("{}", fmt::join(parts, "; "));
  std::ranges::replace(words, '\n', ' ');
  return words.empty() ? "" : "  [" + words + "]";
}

class InterfaceLister {
 public:
  InterfaceLister(const Player& player, std::size_t pass, bool onlyVertex)
      : player_(player), index_(pass), pass_(player.pass(pass)), json_{{"pass", pass_.name}} {
    for (const char* key : {"uniforms", "samplers", "inputs", "outputs"}) json_[key] = Json::array();
    listUniforms();
    listSamplers();
    if (pass_.vertex) {
      listAttributes();
      listVaryings(onlyVertex);
    }
    listInputs();
    if (!onlyVertex) listOutputs();
  }

  Json takeJson() { return std::move(json_); }

  std::string table() const {
    std::array<std::size_t, 4> widths{};
    for (const Row& row : rows_) {
      for (std::size_t column = 0; column < widths.size(); ++column) {
        if (row[column].size() <= kWidestInterfaceCell) widths[column] = std::max(widths[column], row[column].size());
      }
    }
    std::string text;
    for (const Row& row : rows_) {
      std::string line;
      for (std::size_t column = 0; column < widths.size(); ++column) {
        line += fmt::format("  {:{}}", row[column], widths[column]);
      }
      line += "  " + row.back();
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
  }

 private:
  using Row = std::array<std::string, 5>;  // Kind, type, name, origin, value.

  Json& add(const std::string& kind, const std::string& name, const ir::Type& type, std::string origin,
            std::string value) {
    const std::string typeName = frontEndOf(pass_.module->language).typeName(type);
    rows_.push_back({kind, typeName, name, std::move(origin), std::move(value)});
    return json_[kind + "s"].emplace_back(Json{{"name", name}, {"type", typeName}});
  }

  bool isListed(ir::Stage stage, ir::VariableId variable, bool used) const {
    const bytecode::Program& program = *pass_.stage(stage).program;
    return used || shownSpanOf(program, variable).valid() || !program.variables[variable].span.valid();
  }

  void listUniforms() {
    for (const UniformInfo& uniform : player_.uniforms({index_, player_.chosen().frame}, UniformDetail::WholeArrays)) {
      if (!isListed(uniform.stage, uniform.variable, uniform.used || uniform.parameter)) continue;
      const ValueOrigin origin = originOf(uniform);
      Json& entry = add(
          "uniform", uniform.name, uniform.type,
          fmt::format("{}{}{}", origin.words, uniform.partlyUnset ? " in part" : "", uniform.used ? "" : ", unused"),
          formatValue(uniform.type, uniform.value, Radix::Decimal, kListedValueLength) +
              (uniform.parameter ? parameterWords(*uniform.parameter) : ""));
      entry["source"] = std::string(origin.key);
      entry["partly_unset"] = uniform.partlyUnset;
      entry["used"] = uniform.used;
      entry["value"] = flatNumbers(uniform);
      if (uniform.parameter) entry["parameter"] = parameterJson(*uniform.parameter);
    }
  }

  void listSamplers() {
    for (const SamplerInfo& sampler : player_.samplers(index_)) {
      // A sampler object without a texture takes no picture: the texture's own options say how to filter.
      if (!isListed(sampler.stage, sampler.variable, sampler.used) ||
          sampler.type.opaque().role == ir::Opaque::Role::Sampler)
        continue;
      const ValueOrigin origin = originOf(sampler);
      Json& entry =
          add("sampler", sampler.name, sampler.type, fmt::format("{}{}", origin.words, sampler.used ? "" : ", unused"),
              sampler.input || origin.key == "default" ? sampler.description : "");
      entry["source"] = std::string(origin.key);
      entry["used"] = sampler.used;
      entry["value"] = sampler.input ? Json(sampler.description) : Json();
    }
  }

  void listAttributes() {
    json_["attributes"] = Json::array();
    for (const AttributeMatch& match : player_.attributes(index_)) {
      if (!isListed(ir::Stage::Vertex, pass_.vertex->program->inputs[match.input].variable, match.used)) continue;
      const ValueOrigin origin = originOf(match.reason);
      Json& entry = add("attribute", match.name, match.type,
                        fmt::format("{}{}", origin.words, match.used ? "" : ", unused"), textOf(match.feed));
      entry["source"] = std::string(origin.key);
      entry["used"] = match.used;
      entry["value"] = textOf(match.feed);
    }
  }

  // With no fragment shader to read them, the varyings are the outputs.
  void listVaryings(bool asOutputs) {
    const std::string kind = asOutputs ? "output" : "varying";
    json_[kind + "s"] = Json::array();
    const std::vector<ir::Output>& outputs = pass_.vertex->module->outputs;
    for (std::uint32_t index = 0; index < outputs.size(); ++index) {
      const ir::Output& output = outputs[index];
      if (asOutputs && output.ports.empty()) add(kind, output.name, output.value.type, "", "");
      for (const ir::Port& port : output.ports) {
        const auto link = std::ranges::find_if(pass_.linkage.varyings, [&](const bytecode::VaryingLink& one) {
          return one.output == index && one.outputSlot - port.offset < port.type.slots();
        });
        const bool linked = link != pass_.linkage.varyings.end();
        const std::string interpolation(ir::qualifierOf(linked ? link->interpolation : port.interpolation));
        Json& entry = add(kind, port.name.starts_with("gl_") ? output.name : port.name, port.type,
                          interpolation + (linked || asOutputs ? "" : ", unused"),
                          port.location >= 0 ? fmt::format("location {}", port.location) : "");
        entry["interpolation"] = interpolation;
        entry["location"] = port.location >= 0 ? Json(port.location) : Json();
        if (!asOutputs) entry["used"] = linked;
      }
    }
  }

  void listInputs() {
    for (const ir::Variable& variable : pass_.module->variables) {
      if (variable.storage != ir::Storage::Input) continue;
      for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
        const auto input = pass_.inputs.find(variable.name + leaf.path);
        if (input == pass_.inputs.end()) continue;
        const auto& [name, expression] = *input;
        // The expression is wrapped in a constructor of the input's type.
        const std::size_t open = expression.find('(');
        const std::string value = expression.substr(open + 1, expression.size() - open - 2);
        const bool given = std::ranges::any_of(player_.scene().code.options.varyings, [&](const auto& one) {
          return pass_.inputMeantBy(one.first) == input->first;
        });
        const std::string source = given ? "given" : (value == "0" ? "unset" : "default");
        Json& entry = add("input", name, leaf.type, source, value);
        entry["source"] = source;
        entry["value"] = value;
      }
    }
  }

  void listOutputs() {
    for (const ir::Output& output : pass_.module->outputs) {
      if (output.role == ir::Output::Role::IntegerColour) continue;  // Its Colour is listed.
      const bool isPicture = &output == &pass_.module->outputs.front() && output.role == ir::Output::Role::Colour;
      // A host's `main` names its output after fragstep, which would mean nothing to the user.
      const std::string name = output.name.starts_with("fragstep_") ? "(colour)" : output.name;
      add("output", name, declaredTypeOf(output), isPicture ? "the picture" : "not shown", "")["picture"] = isPicture;
    }
  }

  ir::Type declaredTypeOf(const ir::Output& output) const {
    for (const ir::Variable& variable : pass_.module->variables) {
      if (variable.storage != ir::Storage::Output || !output.name.starts_with(variable.name)) continue;
      for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
        if (variable.name + leaf.path == output.name) return leaf.type;
      }
    }
    return output.value.type;
  }

  const Player& player_;
  std::size_t index_;
  const CompiledPass& pass_;
  Json json_;
  std::vector<Row> rows_;
};

}  // namespace

void reportInterface(const Player& player, bool onlyVertex, Report& report) {
  const std::size_t passes = player.compiled()->passes.size();
  for (std::size_t pass = 0; pass < passes; ++pass) {
    InterfaceLister lister(player, pass, onlyVertex);
    report.print((passes > 1 ? player.pass(pass).name + ":\n" : "") + lister.table());
    report.result()["interface"].push_back(lister.takeJson());
  }
}

}  // namespace fragstep
