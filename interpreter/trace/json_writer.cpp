#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/source/json.h"
#include "interpreter/trace/formats.h"
#include "interpreter/trace/leaf_tracker.h"
#include "interpreter/trace/value_text.h"

namespace fragstep {
namespace {

std::string quotedJson(std::string_view text) {
  std::string out;
  appendJsonString(out, text);
  return out;
}

template <class Names, class Enum>
std::string quotedName(const Names& names, Enum value) {
  return quotedJson(names[static_cast<std::size_t>(value)]);
}

std::string spanJson(Span span) {
  return span.valid() ? fmt::format("[{}, {}, {}]", span.file, span.begin, span.end) : "null";
}

std::string indexJson(std::uint32_t index) { return index == ir::kNone ? "null" : std::to_string(index); }

void appendLeafJson(std::string& out, const ir::Type& type, std::span<const ir::Word> words) {
  if (words.size() > 1) out += '[';
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) out += ", ";
    if (type.shape().scalar == ir::Scalar::Float) {
      appendJsonFloat(out, std::bit_cast<float>(words[i]));
    } else {
      out += formatScalar(type.shape().scalar, words[i]);
    }
  }
  if (words.size() > 1) out += ']';
}

// The leaves of a vertex's outputs, by name.
std::string outputsJson(const Trace& trace, int lane) {
  std::vector<std::string> members;
  for (const TraceOutput& output : trace.outputs) {
    for (const ir::Leaf& leaf : ir::leavesOf(output.type)) {
      std::string& member = members.emplace_back(quotedJson(output.name + leaf.path) + ": ");
      appendLeafJson(member, leaf.type, trace.wordsOf(output, lane).subspan(leaf.offset, leaf.type.slots()));
    }
  }
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string resultJson(const Trace& trace, int lane) {
  const LaneResult& result = trace.lanes[lane];
  if (!result.finished) return R"({"color": null, "discarded": false})";
  if (trace.invocation.isVertex()) {
    return fmt::format(R"({{"color": null, "discarded": false, "outputs": {}}})", outputsJson(trace, lane));
  }
  std::string colour;
  appendLeafJson(colour, ir::Type::vector(ir::Scalar::Float, 4), std::bit_cast<std::array<ir::Word, 4>>(result.colour));
  return fmt::format(R"({{"color": {}, "discarded": {}}})", colour, result.discarded);
}

// Gives each type an index, such that a type comes after its parts.
class TypeTable {
 public:
  std::size_t add(const ir::Type& type) {
    const auto known = std::ranges::find_if(types_, [&](const ir::Type& other) { return isSpeltAlike(type, other); });
    if (known != types_.end()) return static_cast<std::size_t>(known - types_.begin());
    std::string entry = describe(type);
    entry.insert(entry.size() - 1, describe(type.spelling()));
    entries_.push_back(std::move(entry));
    types_.push_back(type);
    return types_.size() - 1;
  }

  const std::vector<std::string>& entries() const { return entries_; }

 private:
  static bool isSpeltAlike(const ir::Type& one, const ir::Type& other) {
    return one == other && one.spelling() == other.spelling() &&
           (!one.isArray() || isSpeltAlike(one.element(), other.element()));
  }

  // Only the keys that differ from GLSL's plain types.
  static std::string describe(ir::Spelling spelling) {
    std::string keys;
    const auto add = [&](std::string_view key, const auto& names, auto value) {
      if (value != decltype(value){}) keys += fmt::format(R"(, "{}": {})", key, quotedName(names, value));
    };
    add("notation", trace_json::kNotations, spelling.notation);
    add("form", trace_json::kForms, spelling.form);
    add("width", trace_json::kWidths, spelling.width);
    if (spelling.channels != 0) keys += fmt::format(R"(, "channels": {})", spelling.channels);
    if (spelling.multisampled) keys += R"(, "multisampled": true)";
    if (spelling.runtimeSized) keys += R"(, "runtime_sized": true)";
    return keys;
  }

  std::string describe(const ir::Type& type) {
    if (type.isArray()) return fmt::format(R"({{"element": {}, "length": {}}})", add(type.element()), type.length());
    if (type.isStruct()) {
      std::vector<std::string> fields;
      for (const ir::Field& field : type.fields()) {
        fields.push_back(fmt::format(R"({{"name": {}, "type": {}}})", quotedJson(field.name), add(field.type)));
      }
      return fmt::format(R"({{"name": {}, "fields": [{}]}})", quotedJson(type.name()), fmt::join(fields, ", "));
    }
    if (type.isOpaque()) {
      const ir::Opaque opaque = type.opaque();
      return fmt::format(R"({{"role": {}, "dimension": {}, "scalar": {}, "arrayed": {}, "shadow": {}}})",
                         quotedName(trace_json::kRoles, opaque.role),
                         quotedName(trace_json::kDimensions, opaque.dimension),
                         quotedName(trace_json::kScalars, opaque.result), opaque.arrayed, opaque.shadow);
    }
    const ir::Shape shape = type.shape();
    return fmt::format(R"({{"scalar": {}, "columns": {}, "rows": {}}})", quotedName(trace_json::kScalars, shape.scalar),
                       shape.columns, shape.rows);
  }

  std::vector<ir::Type> types_;
  std::vector<std::string> entries_;
};

class JsonTraceWriter {
 public:
  JsonTraceWriter(TextSink& sink, const Trace& trace, int lane) : sink_(sink), trace_(trace), lane_(lane) {
    std::uint32_t shown = 0;
    for (const ir::Variable& variable : trace.variables) variableIds_.push_back(variable.hidden ? ir::kNone : shown++);
  }

  void write(Remedies remedies) {
    writeHeading(remedies);
    writeEvents();
    writeMessages();
    writeSources();
    writeFunctions();
    writeVariables();
    writeOutputs();
    writeSites();
    openList("types");
    for (const std::string& entry : types_.entries()) item() += entry;
    closeList();
    writeRecords();
    sink_.next() += "\n}\n";
  }

 private:
  void member(std::string_view key, std::string_view value) {
    sink_.next() += fmt::format(",\n  \"{}\": {}", key, value);
  }
  void openList(std::string_view key) {
    member(key, "[");
    listIsEmpty_ = true;
  }
  std::string& item() { return sink_.next() += std::exchange(listIsEmpty_, false) ? "\n    " : ",\n    "; }
  void closeList() { sink_.next() += listIsEmpty_ ? "]" : "\n  ]"; }

  std::string pixelJson(int lane) const {
    const Pixel pixel = trace_.pixelOf(lane);
    const bool isKnown = trace_.size.width > 0 || trace_.invocation.pixel != Pixel();
    return !isKnown || trace_.invocation.isVertex() ? "null" : fmt::format("[{}, {}]", pixel.x, pixel.y);
  }

  std::string laneJson(int lane) const {
    const LaneResult& result = trace_.lanes[lane];
    if (!result.recorded) return "null";
    std::string json = fmt::format(R"({{"pixel": {}, "result": {})", pixelJson(lane), resultJson(trace_, lane));
    if (result.helper) json += R"(, "helper": true)";
    if (!result.outputs.empty()) json += fmt::format(R"(, "output_words": [{}])", fmt::join(result.outputs, ","));
    return json + "}";
  }

  void writeInvocation() {
    const Invocation invocation = trace_.invocation.inLane(lane_);
    member("draw", std::to_string(invocation.draw));
    member("stage", quotedName(trace_json::kStages, invocation.stage));
    if (!trace_.onMesh) return;
    member(invocation.isVertex() ? "vertex" : "primitive",
           std::to_string(invocation.isVertex() ? invocation.vertex : invocation.primitive));
    member("instance", std::to_string(invocation.instance));
  }

  void writeOutputs() {
    if (!trace_.invocation.isVertex()) return;
    openList("outputs");
    for (const TraceOutput& output : trace_.outputs) {
      item() += fmt::format(R"({{"name": {}, "type": {}}})", quotedJson(output.name), types_.add(output.type));
    }
    closeList();
  }

  std::string placeJson(const TraceSite& site) const {
    if (!site.span.valid()) return R"("line": 0)";
    const auto [file, line, column] = site.location;
    std::string json = fmt::format(R"("line": {}, "column": {}, "file": {})", line, column, file);
    if (trace_.sources.renumberings(file).empty()) return json;
    if (const std::optional<MappedLine> mapped = trace_.sources.placeOfLine(file, line).mapped) {
      json += fmt::format(R"(, "mapped": {{"file": {}, "line": {}}})", quotedJson(mapped->file), mapped->line);
    }
    return json;
  }

  void writeHeading(Remedies remedies) {
    sink_.next() += "{\n  \"format\": " + quotedJson(trace_json::kFormat);
    member("version", std::to_string(trace_json::kVersion));
    member("pixel", pixelJson(lane_));
    member("size", trace_.size.width == 0 ? "null" : fmt::format("[{}, {}]", trace_.size.width, trace_.size.height));
    writeInvocation();
    member("result", resultJson(trace_, lane_));
    member("language", quotedName(trace_json::kLanguages, trace_.language));
    member("origin", quotedName(trace_json::kOrigins, trace_.origin));
    member("ending", quotedName(trace_json::kEndings, trace_.ending));
    if (!trace_.notice.empty()) member("notice", quotedJson(trace_.notice.sentence(remedies)));
    if (trace_.endingSpan.valid()) member("ending_span", spanJson(trace_.endingSpan));
    openList("lanes");
    for (int lane = 0; lane < kQuadLanes; ++lane) item() += laneJson(lane);
    closeList();
  }

  void writeEvents() {
    openList("events");
    LeafTracker leaves(trace_, lane_);
    TraceEvent event;
    for (EventLog::Reader reader = trace_.events.read(); reader.next(event, lane_);) {
      const TraceSite& site = *event.site;
      if (site.kind == EventKind::Line) {
        item() += R"({"op": "line", )" + placeJson(site) + "}";
      } else if (site.kind == EventKind::Enter || site.kind == EventKind::Exit) {
        item() += fmt::format(R"({{"op": {}, "function": {}}})", quotedName(trace_json::kKinds, site.kind),
                              quotedJson(trace_.functions[site.id].name));
      } else if (site.kind == EventKind::Scope) {
        item() += fmt::format(R"({{"op": "scope", "change": {}}})", site.scopes);
      } else if (site.kind == EventKind::Write) {
        for (const WrittenLeaf& leaf : leaves.apply(event)) writeLeaf(leaf, site.unset);
      }
    }
    closeList();
  }

  void writeLeaf(const WrittenLeaf& leaf, bool unset) {
    if (leaf.type.isOpaque()) return;
    std::string& out = item();
    out += R"({"op": "var", "name": )";
    appendJsonString(out, leaf.name);
    out += R"(, "value": )";
    appendLeafJson(out, leaf.type, leaf.words);
    out += unset ? R"(, "unset": true})" : "}";
  }

  void writeMessages() {
    openList("messages");
    TraceEvent event;
    for (EventLog::Reader reader = trace_.events.read(); reader.next(event, lane_);) {
      if (event.kind() != EventKind::Print && event.kind() != EventKind::Assert) continue;
      item() += fmt::format(R"({{"kind": {}, {}, "text": {}}})", quotedName(trace_json::kKinds, event.kind()),
                            placeJson(*event.site), quotedJson(formatMessage(event, lane_)));
    }
    closeList();
  }

  std::string lineDirectivesJson(FileId id) const {
    std::vector<std::string> entries;
    for (const Renumbering& directive : trace_.sources.renumberings(id)) {
      entries.push_back(
          fmt::format("[{}, {}, {}]", directive.physicalLine, directive.reportedLine, quotedJson(directive.name)));
    }
    return entries.empty() ? "" : fmt::format(R"(, "line_directives": [{}])", fmt::join(entries, ", "));
  }

  void writeSources() {
    openList("sources");
    for (FileId id = 0; id < trace_.sources.size(); ++id) {
      const SourceFile& file = trace_.sources.file(id);
      item() += fmt::format(R"({{"name": {}, "hidden": {}, "text": {}{}}})", quotedJson(file.name), file.hidden,
                            quotedJson(file.text), lineDirectivesJson(id));
    }
    closeList();
  }

  void writeFunctions() {
    openList("functions");
    for (const TraceFunction& function : trace_.functions) {
      std::vector<std::uint32_t> parameters;
      for (const ir::VariableId id : function.parameters) {
        if (variableIds_[id] != ir::kNone) parameters.push_back(variableIds_[id]);
      }
      item() +=
          fmt::format(R"({{"name": {}, "declaration": {}, "span": {}, "parameters": [{}]}})", quotedJson(function.name),
                      quotedJson(function.declaration), spanJson(function.span), fmt::join(parameters, ", "));
    }
    closeList();
    openList("loops");
    for (const TraceLoop& loop : trace_.loops) {
      item() += fmt::format(R"({{"span": {}, "parent": {}}})", spanJson(loop.span), indexJson(loop.parent));
    }
    closeList();
  }

  void writeVariables() {
    openList("variables");
    for (const ir::Variable& variable : trace_.variables) {
      if (variable.hidden) continue;
      std::string& out = item();
      out += fmt::format(R"({{"name": {}, "type": {}, "storage": {}, "span": {})", quotedJson(variable.name),
                         types_.add(variable.type), quotedName(trace_json::kStorages, variable.storage),
                         spanJson(variable.span));
      if (variable.function != ir::kNone) out += R"(, "function": )" + indexJson(variable.function);
      if (variable.storage == ir::Storage::Parameter) {
        out += R"(, "direction": )" + quotedName(trace_json::kDirections, variable.direction);
      }
      if (variable.scope.valid()) out += R"(, "scope": )" + spanJson(variable.scope);
      if (variable.optimisedAway) out += R"(, "optimized_away": true)";
      out += '}';
    }
    closeList();
  }

  void writeSites() {
    openList("sites");
    for (const TraceSite& site : trace_.events.sites()) {
      std::string& out = item();
      out += R"({"kind": )" + quotedName(trace_json::kKinds, site.kind);
      if (site.span.valid()) out += R"(, "span": )" + spanJson(site.span);
      if (site.pc != ir::kNone) out += R"(, "pc": )" + indexJson(site.pc);
      if (site.loop != ir::kNone) out += R"(, "loop": )" + indexJson(site.loop);
      if (site.kind == EventKind::Enter || site.kind == EventKind::Exit)
        out += R"(, "function": )" + indexJson(site.id);
      if (site.kind == EventKind::Scope) out += fmt::format(R"(, "change": {})", site.scopes);
      if (site.kind == EventKind::Write) {
        out += fmt::format(R"(, "variable": {}, "slots": [{}])", variableIds_[site.id], fmt::join(site.slots, ", "));
      }
      if (site.dynamic) out += R"(, "dynamic": true)";
      if (site.unset) out += R"(, "unset": true)";
      std::vector<std::size_t> operands;
      for (const ir::Type& type : site.operands) operands.push_back(types_.add(type));
      if (!operands.empty()) out += fmt::format(R"(, "operands": [{}])", fmt::join(operands, ", "));
      if (!site.text.empty()) out += R"(, "text": )" + quotedJson(site.text);
      out += '}';
    }
    closeList();
  }

  void writeRecords() {
    openList("records");
    TraceEvent event;
    for (EventLog::Reader reader = trace_.events.read(); reader.next(event);) {
      const auto out = std::back_inserter(item());
      fmt::format_to(out, "[{},{}", event.site - trace_.events.sites().data(), event.lanes);
      if (event.kind() == EventKind::Branch) fmt::format_to(out, ",{}", event.taken);
      for (int lane = 0; lane < kQuadLanes; ++lane) {
        if (!event.has(lane)) continue;
        for (std::size_t i = 0; i < event.wordsPerLane; ++i) fmt::format_to(out, ",{}", event.word(lane, i));
      }
      fmt::format_to(out, "]");
    }
    closeList();
  }

  TextSink& sink_;
  const Trace& trace_;
  int lane_;
  std::vector<std::uint32_t> variableIds_;  // Each variable's id in the file, which omits hidden variables.
  TypeTable types_;
  bool listIsEmpty_ = true;
};

}  // namespace

void writeJsonTrace(TextSink& sink, const Trace& trace, int lane, Remedies remedies) {
  JsonTraceWriter(sink, trace, lane).write(remedies);
}

}  // namespace fragstep
