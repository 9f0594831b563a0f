#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "core/support/limits.h"
#include "interpreter/trace/formats.h"
#include "interpreter/trace/trace_document.h"

namespace fragstep {
namespace {

using RecordError = TraceDocument::RowError;

template <class Enum, class Names>
Enum readEnum(const JsonNode& node, const Names& names) {
  const auto found = std::ranges::find(names, std::string_view(node.string()));
  if (found == names.end()) node.failToBe(fmt::format("one of {}", fmt::join(names, ", ")));
  return static_cast<Enum>(found - names.begin());
}

std::uint32_t readIndex(const JsonNode& node, std::size_t count) {
  return static_cast<std::uint32_t>(node.integer(0, static_cast<std::int64_t>(count) - 1));
}

std::uint32_t readOptionalIndex(const JsonNode& parent, std::string_view key, std::size_t count) {
  const std::optional<JsonNode> node = parent.find(key);
  return node ? readIndex(*node, count) : ir::kNone;
}

bool readFlag(const JsonNode& parent, std::string_view key) {
  const std::optional<JsonNode> node = parent.find(key);
  return node && node->boolean();
}

std::vector<JsonNode> readItems(const JsonNode& node, std::size_t count) {
  std::vector<JsonNode> items = node.items();
  if (items.size() != count) node.failToBe(fmt::format("a list of {}", count));
  return items;
}

class JsonTraceReader {
 public:
  explicit JsonTraceReader(const TraceDocument& document) : document_(document), root_(document.root()) {}

  Trace read() {
    const JsonNode version = root_.at("version");
    if (const std::int64_t number = version.integer(1, std::numeric_limits<int>::max());
        number > trace_json::kVersion) {
      version.fail(fmt::format("this trace has version {}, and this fragstep reads up to version {}; update fragstep",
                               number, trace_json::kVersion));
    }
    for (const JsonNode& file : root_.at("sources").items()) {
      const FileId id = trace_.sources.add(
          {.name = file.at("name").string(), .text = file.at("text").string(), .hidden = readFlag(file, "hidden")});
      if (const std::optional<JsonNode> directives = file.find("line_directives")) readLineDirectives(*directives, id);
    }
    readHeading();
    for (const JsonNode& type : root_.at("types").items()) addType(type);
    readLanes();
    readVariablesAndFunctions();
    for (const JsonNode& loop : root_.at("loops").items()) {
      trace_.loops.push_back({readSpan(loop, "span"), readOptionalIndex(loop, "parent", trace_.loops.size())});
    }
    for (const JsonNode& site : root_.at("sites").items()) trace_.events.addSite(readSite(site));
    document_.forEachRow("records", [&](std::span<const std::int64_t> row) { readRecord(row); });
    if (std::ranges::any_of(calls_, [](const auto& calls) { return !calls.empty(); })) {
      root_.at("records").fail("the records end inside a call");
    }
    return std::move(trace_);
  }

 private:
  struct OpenCall {
    ir::FunctionId function = 0;
    std::int64_t scopes = 0;
  };

  Span readSpan(const JsonNode& parent, std::string_view key) const {
    const std::optional<JsonNode> node = parent.find(key);
    if (!node) return {};
    const std::vector<JsonNode> parts = readItems(*node, 3);
    const FileId file = readIndex(parts[0], trace_.sources.size());
    const std::uint32_t end = readIndex(parts[2], trace_.sources.file(file).text.size() + 1);
    return {file, readIndex(parts[1], std::size_t{end} + 1), end};
  }

  void readLineDirectives(const JsonNode& list, FileId file) {
    std::int64_t previous = 0;
    for (const JsonNode& directive : list.items()) {
      const std::vector<JsonNode> parts = readItems(directive, 3);
      // A directive on the last line numbers the line after the end.
      previous = parts[0].integer(previous + 1, trace_.sources.lineCount(file) + 1);
      trace_.sources.renumber(file, static_cast<int>(previous),
                              static_cast<int>(parts[1].integer(0, std::numeric_limits<int>::max())),
                              parts[2].string());
    }
  }

  void readHeading() {
    trace_.language = readEnum<Language>(root_.at("language"), trace_json::kLanguages);
    trace_.origin = readEnum<ir::Origin>(root_.at("origin"), trace_json::kOrigins);
    trace_.ending = readEnum<TraceEnding>(root_.at("ending"), trace_json::kEndings);
    trace_.endingSpan = readSpan(root_, "ending_span");
    if (const std::optional<JsonNode> notice = root_.find("notice")) {
      trace_.notice = readTraceNotice(notice->string(), trace_.endingSpan, trace_.sources);
    }
    if (const std::optional<JsonNode> size = root_.find("size")) {
      const std::vector<JsonNode> sides = readItems(*size, 2);
      trace_.size = {static_cast<int>(sides[0].integer(1, limits::kPictureSide)),
                     static_cast<int>(sides[1].integer(1, limits::kPictureSide))};
    }
    readInvocation();
  }

  void readInvocation() {
    Invocation& invocation = trace_.invocation;
    const auto number = [&](std::string_view key) { return root_.find(key) ? readIndex(root_.at(key), ir::kNone) : 0; };
    if (const std::optional<JsonNode> stage = root_.find("stage")) {
      invocation.stage = readEnum<ir::Stage>(*stage, trace_json::kStages);
    }
    invocation.draw = number("draw");
    invocation.instance = number("instance");
    trace_.onMesh = invocation.isVertex() || root_.find("primitive");
    if (invocation.isVertex()) {
      invocation.vertex = readIndex(root_.at("vertex"), ir::kNone);
      return;
    }
    invocation.primitive = number("primitive");
    if (const std::optional<JsonNode> node = root_.find("pixel")) {
      const std::vector<JsonNode> pixel = readItems(*node, 2);
      invocation.pixel = {static_cast<int>(pixel[0].integer(0, limits::kPictureSide - 1)),
                          static_cast<int>(pixel[1].integer(0, limits::kPictureSide - 1))};
    }
  }

  // Gives the number of slots in all the outputs.
  std::uint32_t readOutputs() {
    std::uint32_t slots = 0;
    if (!trace_.invocation.isVertex()) return slots;
    for (const JsonNode& node : root_.at("outputs").items()) {
      const ir::Type type = readTypeIndex(node.at("type"));
      if (type.holdsOpaque()) node.fail("an output cannot hold a texture");
      trace_.outputs.push_back({node.at("name").string(), type, slots});
      slots += type.slots();
      if (slots > limits::kProgramSlots) {
        node.fail(fmt::format("the outputs are past the limit of {} scalars", limits::kProgramSlots));
      }
    }
    return slots;
  }

  void readLanes() {
    const std::uint32_t outputSlots = readOutputs();
    const std::vector<JsonNode> lanes = readItems(root_.at("lanes"), kQuadLanes);
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      if (!lanes[lane].isObject() && lane != trace_.lane()) continue;
      LaneResult& result = trace_.lanes[lane] = readResult(lanes[lane].at("result"));
      result.helper =
          readFlag(lanes[lane], "helper") || (trace_.size.width > 0 && !trace_.pixelOf(lane).within(trace_.size));
      if (!trace_.invocation.isVertex()) continue;
      const std::optional<JsonNode> words = lanes[lane].find("output_words");
      result.finished = words.has_value();
      if (!words) continue;
      for (const JsonNode& word : readItems(*words, outputSlots)) {
        result.outputs.push_back(static_cast<ir::Word>(word.integer(0, std::numeric_limits<ir::Word>::max())));
      }
    }
  }

  static LaneResult readResult(const JsonNode& node) {
    LaneResult result{.recorded = true, .discarded = readFlag(node, "discarded")};
    if (const std::optional<JsonNode> colour = node.find("color")) {
      const std::vector<JsonNode> channels = readItems(*colour, 4);
      for (std::size_t i = 0; i < channels.size(); ++i) result.colour[i] = static_cast<float>(channels[i].number());
      result.finished = true;
    }
    return result;
  }

  // Raises `depth` to the nesting depth of the type that `node` names.
  ir::Type readTypeIndex(const JsonNode& node, int* depth = nullptr) const {
    const std::uint32_t index = readIndex(node, types_.size());
    if (depth != nullptr) *depth = std::max(*depth, typeDepths_[index]);
    return types_[index];
  }

  ir::Spelling readSpelling(const JsonNode& node) const {
    ir::Spelling spelling{.multisampled = readFlag(node, "multisampled"),
                          .runtimeSized = readFlag(node, "runtime_sized")};
    if (const auto name = node.find("notation"))
      spelling.notation = readEnum<ir::Notation>(*name, trace_json::kNotations);
    if (const auto name = node.find("form")) spelling.form = readEnum<ir::Spelling::Form>(*name, trace_json::kForms);
    if (const auto name = node.find("width"))
      spelling.width = readEnum<ir::Spelling::Width>(*name, trace_json::kWidths);
    if (const auto count = node.find("channels")) spelling.channels = static_cast<std::uint8_t>(count->integer(1, 4));
    return spelling;
  }

  ir::Type readType(const JsonNode& node, ir::Notation notation, int& depth) const {
    if (const std::optional<JsonNode> element = node.find("element")) {
      const auto length = static_cast<std::uint32_t>(node.at("length").integer(1, limits::kTypeSlots));
      return ir::Type::array(readTypeIndex(*element, &depth), length);
    }
    if (const std::optional<JsonNode> list = node.find("fields")) {
      std::vector<ir::Field> fields;
      for (const JsonNode& field : list->items()) {
        fields.push_back({field.at("name").string(), readTypeIndex(field.at("type"), &depth)});
      }
      if (fields.empty() && notation != ir::Notation::Hlsl) list->fail("a struct needs a field");
      return ir::Type::structure(node.at("name").string(), std::move(fields), notation);
    }
    const auto scalar = readEnum<ir::Scalar>(node.at("scalar"), trace_json::kScalars);
    if (const std::optional<JsonNode> role = node.find("role")) {
      return ir::Type(ir::Opaque{readEnum<ir::Opaque::Role>(*role, trace_json::kRoles),
                                 readEnum<ir::Dimension>(node.at("dimension"), trace_json::kDimensions), scalar,
                                 readFlag(node, "arrayed"), readFlag(node, "shadow")});
    }
    const bool anyShape = notation == ir::Notation::Hlsl;
    const auto columns =
        static_cast<std::uint8_t>(node.at("columns").integer(1, anyShape || scalar == ir::Scalar::Float ? 4 : 1));
    return ir::Type(ir::Shape{scalar, columns,
                              static_cast<std::uint8_t>(node.at("rows").integer(columns > 1 && !anyShape ? 2 : 1, 4))});
  }

  void addType(const JsonNode& node) {
    int depth = 0;
    const ir::Spelling spelling = readSpelling(node);
    ir::Type type = readType(node, spelling.notation, depth).spelled(spelling);
    if (type.slots() > limits::kTypeSlots) {
      node.fail(fmt::format("this type is past the limit of {} scalars", limits::kTypeSlots));
    }
    if (depth == limits::kNesting) node.fail(fmt::format("types are nested past the limit of {} levels", depth));
    types_.push_back(std::move(type));
    typeDepths_.push_back(depth + 1);
  }

  void readVariablesAndFunctions() {
    const std::vector<JsonNode> functions = root_.at("functions").items();
    std::size_t slots = 0;
    for (const JsonNode& node : root_.at("variables").items()) {
      ir::Variable variable{.name = node.at("name").string(),
                            .type = readTypeIndex(node.at("type")),
                            .storage = readEnum<ir::Storage>(node.at("storage"), trace_json::kStorages),
                            .span = readSpan(node, "span"),
                            .function = readOptionalIndex(node, "function", functions.size()),
                            .scope = readSpan(node, "scope"),
                            .optimisedAway = readFlag(node, "optimized_away")};
      if (const std::optional<JsonNode> direction = node.find("direction")) {
        variable.direction = readEnum<ir::Direction>(*direction, trace_json::kDirections);
      }
      slots += variable.type.slots();
      if (slots > limits::kProgramSlots) {
        node.fail(fmt::format("the variables are past the limit of {} scalars", limits::kProgramSlots));
      }
      trace_.variables.push_back(std::move(variable));
    }
    for (const JsonNode& node : functions) {
      TraceFunction function{node.at("name").string(), node.at("declaration").string(), readSpan(node, "span")};
      for (const JsonNode& id : node.at("parameters").items()) {
        function.parameters.push_back(readIndex(id, trace_.variables.size()));
      }
      trace_.functions.push_back(std::move(function));
    }
  }

  TraceSite readSite(const JsonNode& node) const {
    TraceSite site{.kind = readEnum<EventKind>(node.at("kind"), trace_json::kKinds),
                   .span = readSpan(node, "span"),
                   .pc = readOptionalIndex(node, "pc", ir::kNone),
                   .loop = readOptionalIndex(node, "loop", trace_.loops.size())};
    site.location = trace_.sources.locate(site.span);
    if (site.kind == EventKind::Enter || site.kind == EventKind::Exit) {
      site.id = readIndex(node.at("function"), trace_.functions.size());
    } else if (site.kind == EventKind::Scope) {
      site.scopes = static_cast<int>(node.at("change").integer(-kMostScopes, kMostScopes));
    } else if (site.kind == EventKind::Write) {
      site.id = readIndex(node.at("variable"), trace_.variables.size());
      for (const JsonNode& slot : node.at("slots").items()) {
        site.slots.push_back(readIndex(slot, trace_.variables[site.id].type.slots()));
      }
      if (site.slots.empty()) node.fail("a write needs a slot");
      site.dynamic = readFlag(node, "dynamic");
      site.unset = readFlag(node, "unset");
    } else if (site.kind != EventKind::Line && site.kind != EventKind::Branch) {
      readOperands(node, site);
    }
    return site;
  }

  void readOperands(const JsonNode& node, TraceSite& site) const {
    std::size_t slots = 0;
    if (const std::optional<JsonNode> operands = node.find("operands")) {
      for (const JsonNode& type : operands->items()) slots += site.operands.emplace_back(readTypeIndex(type)).slots();
    }
    if (slots > limits::kProgramSlots) {
      node.fail(fmt::format("the operands are past the limit of {} scalars", limits::kProgramSlots));
    }
    if (const std::optional<JsonNode> text = node.find("text")) site.text = text->string();
    const std::vector<ir::Type>& types = site.operands;
    if (site.kind == EventKind::Texture &&
        (types.size() < 3 || !types[0].isOpaque() || !types[1].isNumeric() || !types[2].isNumeric())) {
      node.fail("a texture access needs a handle, a coordinate and a result as its operands");
    }
  }

  void readRecord(std::span<const std::int64_t> row) {
    const std::vector<TraceSite>& sites = trace_.events.sites();
    if (row.size() < 2 || row[0] < 0 || row[0] >= std::ssize(sites)) throw RecordError{"names no site"};
    if (row[1] < 1 || row[1] > kWholeQuad) throw RecordError{"needs a lane mask from 1 to 15"};
    const TraceSite& site = sites[static_cast<std::size_t>(row[0])];
    const auto lanes = static_cast<QuadMask>(row[1]);
    const std::size_t first = site.kind == EventKind::Branch ? 3 : 2;
    const std::size_t perLane = site.countWords();
    if (const std::size_t needed = first + perLane * std::popcount(lanes); row.size() != needed) {
      throw RecordError{fmt::format("has {} numbers, but its site and lanes need {}", row.size(), needed)};
    }
    words_.clear();
    for (const std::int64_t number : row.subspan(first)) {
      if (!std::in_range<ir::Word>(number)) throw RecordError{"has a word that is not an unsigned 32-bit integer"};
      words_.push_back(static_cast<ir::Word>(number));
    }
    for (std::size_t i = 0; site.dynamic && i < words_.size(); i += perLane) {
      if (std::size_t{words_[i]} + std::ranges::max(site.slots) >= trace_.variables[site.id].type.slots()) {
        throw RecordError{"writes past the end of its variable"};
      }
    }
    for (int lane = 0; lane < kQuadLanes; ++lane) {
      if ((lanes & maskOf(lane)) != 0) followCalls(site, calls_[lane]);
    }
    const auto taken = static_cast<QuadMask>(site.kind == EventKind::Branch ? row[2] & lanes : 0);
    trace_.events.append(static_cast<std::uint32_t>(row[0]), lanes, taken, words_);
  }

  static void followCalls(const TraceSite& site, std::vector<OpenCall>& calls) {
    if (site.kind == EventKind::Enter) {
      if (calls.size() > limits::kCallDepth) {
        throw RecordError{fmt::format("nests calls past the limit of {}", limits::kCallDepth)};
      }
      calls.push_back({site.id});
      return;
    }
    if (site.kind != EventKind::Line && site.kind != EventKind::Scope && site.kind != EventKind::Exit) return;
    if (calls.empty()) throw RecordError{"lies outside every call"};
    calls.back().scopes += site.scopes;
    if (calls.back().scopes < 0) throw RecordError{"closes a scope that is not open"};
    if (calls.back().scopes > kMostScopes) {
      throw RecordError{fmt::format("nests scopes past the limit of {}", kMostScopes)};
    }
    if (site.kind != EventKind::Exit) return;
    if (calls.back().function != site.id || calls.back().scopes != 0) {
      throw RecordError{"is an exit that does not match its enter, or leaves a scope open"};
    }
    calls.pop_back();
  }

  const TraceDocument& document_;
  const JsonNode& root_;
  Trace trace_;
  std::vector<ir::Type> types_;
  std::vector<int> typeDepths_;
  std::array<std::vector<OpenCall>, kQuadLanes> calls_;
  std::vector<ir::Word> words_;
};

}  // namespace

Trace readJsonTrace(const TraceDocument& document) { return JsonTraceReader(document).read(); }

}  // namespace fragstep
