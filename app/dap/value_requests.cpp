#include "app/dap/value_requests.h"
#include "core/frontends/front_ends.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>

namespace fragstep::dap {
namespace {

constexpr std::size_t kShownLength = 200;
constexpr std::string_view kPixelCommand = "pixel";

Radix radixAskedFor(const JsonNode& arguments) {
  const std::optional<JsonNode> format = arguments.find("format");
  return format && flagIn(*format, "hex") ? Radix::Hex : Radix::Decimal;
}

// A name must be unique in its scope, and a shadowed variable's name would evaluate to the inner variable.
void markHiddenVariables(std::vector<VariableGroup>& groups) {
  using enum VariableGroup::Kind;
  std::map<std::string, int> seen;
  for (const VariableGroup::Kind kind : {Returned, Locals, Parameters, Inputs, Outputs, Globals, Uniforms}) {
    const auto group = std::ranges::find(groups, kind, &VariableGroup::kind);
    if (group == groups.end()) continue;
    for (auto& value : std::views::reverse(group->values)) {
      const int inner = seen[value.name]++;
      if (inner == 0) continue;
      value.name +=
          fmt::format(" ({}{})", kind == Returned ? "earlier" : "hidden", inner > 1 ? fmt::format(" {}", inner) : "");
      value.path.clear();
    }
  }
}

bool isFromConsole(const JsonNode& arguments) {
  const std::string context = textIn(arguments, "context");
  return context == "repl" || context.empty();
}

// A struct for each corner of a fragment, which is only for show: no expression names it.
std::vector<NamedValue> valuesAtCorners(const FragmentCorners& corners, ir::Notation notation) {
  std::vector<NamedValue> all;
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    std::vector<ir::Field> fields{{"(vertex)", ir::Type::scalar(ir::Scalar::Uint)},
                                  {"(weight)", ir::Type::scalar(ir::Scalar::Float)}};
    std::vector<ir::Word> words{corners.vertexAt(corner).vertex, std::bit_cast<ir::Word>(corners.weightOf(corner))};
    for (const InterpolatedVarying& varying : corners.varyings) {
      fields.push_back({varying.value.name, varying.value.type});
      words.insert(words.end(), varying.atCorners[corner].words.begin(), varying.atCorners[corner].words.end());
    }
    all.push_back({.name = fmt::format("corner {}", corner),
                   .type = ir::Type::structure("Corner", std::move(fields), notation),
                   .words = std::move(words)});
  }
  return all;
}

}  // namespace

int ValueRequests::referenceTo(Expandable expandable) {
  expandables_.push_back(std::move(expandable));
  return static_cast<int>(expandables_.size());
}

Json ValueRequests::describe(const NamedValue& value, const char* textKey, Radix radix, std::size_t maxLength) {
  const char* remark = value.allUnset() ? " (unset)" : value.anyUnset() ? " (partly unset)" : "";
  const std::size_t children = value.childCount();
  Json described{{textKey, value.text(radix, maxLength) + remark},
                 {"type", value.type.name()},
                 {"variablesReference", children == 0 ? 0 : referenceTo(value)}};
  if (children > 0) described[value.type.isArray() ? "indexedVariables" : "namedVariables"] = children;
  return described;
}

// Editors open only the first scope by themselves, so that scope holds all the variables of the call.
void ValueRequests::scopes(Request& request) {
  const FrameId id = debuggee_.frameOf(request.arguments().at("frameId"));
  std::vector<VariableGroup> groups = debuggee_.session().inspector().variables(id.frame, id.lane);
  markHiddenVariables(groups);
  std::vector<VariableGroup> shown(1);
  for (VariableGroup& group : groups) {
    if (group.kind > VariableGroup::Kind::Locals) {
      shown.push_back(std::move(group));
    } else {
      shown[0].values.insert(shown[0].values.end(), group.values.begin(), group.values.end());
    }
  }
  Json all = Json::array();
  for (VariableGroup& group : shown) {
    Json scope{{"name", std::string(group.title())}, {"namedVariables", group.values.size()}, {"expensive", false}};
    if (all.empty()) scope["presentationHint"] = "locals";
    scope["variablesReference"] = referenceTo(std::move(group.values));
    all.push_back(std::move(scope));
  }
  const std::shared_ptr<const FragmentCorners> corners = debuggee_.debugger()->draws().corners().value;
  if (corners && corners->fragment == debuggee_.session().trace().invocation.inLane(id.lane)) {
    const ir::Notation notation = traitsOf(debuggee_.session().trace().language).notation;
    all.push_back({{"name", "Corners"},
                   {"namedVariables", corners->size()},
                   {"expensive", false},
                   {"variablesReference", referenceTo(valuesAtCorners(*corners, notation))}});
  }
  request.reply({{"scopes", std::move(all)}});
}

void ValueRequests::variables(Request& request) {
  const JsonNode& arguments = request.arguments();
  const auto reference = static_cast<std::size_t>(numberOf(arguments.at("variablesReference")));
  if (debuggee_.debugger() == nullptr || reference == 0 || reference > expandables_.size()) {
    throw UsageError(fmt::format("there is no variablesReference {}", reference));
  }
  const auto* scope = std::get_if<std::vector<NamedValue>>(&expandables_[reference - 1]);
  const auto* parent = std::get_if<NamedValue>(&expandables_[reference - 1]);
  const bool indexed = parent != nullptr && parent->type.isArray();
  std::size_t end = parent != nullptr ? parent->childCount() : scope->size();
  if (textIn(arguments, "filter") == (indexed ? "named" : "indexed")) end = 0;
  const auto first = static_cast<std::size_t>(numberIn(arguments, "start").value_or(0));
  const auto count = static_cast<std::size_t>(numberIn(arguments, "count").value_or(0));
  if (count > 0) end = std::min(end, first + count);

  const Radix radix = radixAskedFor(arguments);
  Json all = Json::array();
  for (std::size_t index = first; index < end; ++index) {
    NamedValue value = parent != nullptr ? parent->child(index) : (*scope)[index];
    if (parent != nullptr && parent->path.empty()) value.path.clear();
    Json variable = describe(value, "value", radix, kShownLength);
    variable["name"] = value.name;
    if (!value.path.empty()) variable["evaluateName"] = value.path;
    if (value.part && !value.path.empty() && debuggee_.debugger()->writers().isVarying(*value.part))
      variable["__vscodeVariableMenuContext"] = "varying";
    all.push_back(std::move(variable));
  }
  request.reply({{"variables", std::move(all)}});
}

// If the client gives the hovered text's place, names are resolved there and not in the selected frame.
std::optional<Evaluation> ValueRequests::evaluateHovered(const JsonNode& arguments, std::string_view expression) {
  const std::optional<JsonNode> hovered = arguments.find("source");
  const std::optional<int> line = numberIn(arguments, "line");
  const std::optional<int> column = numberIn(arguments, "column");
  if (!hovered || !line || !column) return std::nullopt;
  const std::vector<const SourceFile*> files = client_.sources().filesOf(client_.sources().keyOf(*hovered));
  const SourceSet& traced = debuggee_.session().trace().sources;
  for (FileId file = 0; file < traced.size() && !files.empty(); ++file) {
    if (traced.file(file).name != files.front()->name) continue;
    const std::optional<std::uint32_t> offset = client_.sources().offsetIn(traced, file, *line, *column);
    const std::optional<Hover> hover = offset ? debuggee_.session().inspector().hover(file, *offset) : std::nullopt;
    if (hover && traced.text(hover->span) == expression) return hover->evaluation;
  }
  return std::nullopt;
}

void ValueRequests::evaluate(Request& request) {
  const JsonNode& arguments = request.arguments();
  const std::string expression = arguments.at("expression").string();
  const std::string context = textIn(arguments, "context");
  const std::optional<JsonNode> frame = arguments.find("frameId");
  const FrameId id = frame ? debuggee_.frameOf(*frame) : FrameId{debuggee_.session().cursor().lane(), 0};
  std::optional<Evaluation> result;
  if (context == "hover" && id.lane == debuggee_.session().cursor().lane())
    result = evaluateHovered(arguments, expression);
  if (!result) result = debuggee_.session().inspector().evaluate(expression, id.frame, id.lane);
  if (!result->value) {
    const bool wantsHelp = isFromConsole(arguments) && (expression == "help" || expression.starts_with(kPixelCommand));
    if (!wantsHelp) throw UsageError(result->error);
    throw UsageError(result->error + "; type an expression, or 'pixel X,Y' to change the pixel" +
                     (debuggee_.session().trace().onMesh
                          ? ", or 'history', 'fragment K', 'corner N', 'corner VARYING', 'vertex N' or 'back'"
                          : ""));
  }
  const std::size_t maxLength = context == "clipboard" ? std::string::npos : kShownLength;
  request.reply(describe(*result->value, "result", radixAskedFor(arguments), maxLength));
}

}  // namespace fragstep::dap
