#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "core/support/limits.h"
#include "interpreter/trace/formats.h"
#include "interpreter/trace/skia_outline.h"
#include "interpreter/trace/skia_slots.h"
#include "interpreter/trace/trace_builder.h"
#include "interpreter/trace/trace_document.h"

namespace fragstep {
namespace {

class SkiaTraceReader {
 public:
  explicit SkiaTraceReader(const TraceDocument& document) : document_(document), builder_(trace_) {}

  Trace read() {
    const JsonNode& root = document_.root();
    if (const JsonNode version = root.at("version"); version.string() != skia_trace::kVersion) {
      version.fail(fmt::format("this Skia trace has version {}, and fragstep reads version {}",
                               version.string().substr(0, 40), skia_trace::kVersion));
    }
    readSource(root.at("source"));
    SkiaSlots slots = readSkiaSlots(root.at("slots"));
    trace_.variables = std::move(slots.variables);
    places_ = std::move(slots.places);
    placed_.resize(trace_.variables.size());
    for (const JsonNode& function : root.at("functions").items()) {
      const std::string declaration = function.at("name").string();
      declarations_.push_back(outlineOfDeclaration(declaration));
      trace_.functions.push_back({declarations_.back().name, declaration});
    }
    trace_.invocation.pixel = findPixel();
    trace_.lanes[trace_.lane()].recorded = true;
    document_.forEachRow("trace", [&](std::span<const std::int64_t> row) { readEvent(row); });
    flushWrite();
    builder_.closeAll();
    return std::move(trace_);
  }

 private:
  using EventError = TraceDocument::RowError;

  void readSource(const JsonNode& lines) {
    std::string text;
    for (const JsonNode& line : lines.items()) {
      std::string_view content = line.string();
      if (content.ends_with('\r')) content.remove_suffix(1);
      if (content.find('\n') != std::string_view::npos) line.fail("a line of the source has a line end in it");
      if (!lineSites_.empty()) text += '\n';
      text += content;
      lineSites_.push_back(ir::kNone);
    }
    outline_ = outlineOf(text);
    trace_.sources.add({.name = document_.name(), .text = std::move(text)});
    trace_.language = Language::Sksl;
    trace_.origin = ir::Origin::TopLeft;
  }

  // Skia does not name the pixel, but a shader's `main` or `mainImage` begins by storing its centre. Damage is reported
  // later.
  Pixel findPixel() const {
    struct Seen {};
    std::vector<float> centre;
    bool inMain = false;
    try {
      document_.forEachRow("trace", [&](std::span<const std::int64_t> row) {
        const auto operand = static_cast<std::size_t>(row.size() > 1 ? row[1] : 0);
        const bool isVar = row[0] == static_cast<int>(skia_trace::Op::Var) && operand < places_.size();
        if (isVar && !inMain) return;
        if (isVar && trace_.variables[places_[operand].variable].type == ir::Type::vector(ir::Scalar::Float, 2)) {
          centre.push_back(std::bit_cast<float>(static_cast<ir::Word>(row.size() > 2 ? row[2] : 0)));
          return;
        }
        if (isVar && centre.empty()) return;  // mainImage's colour parameter.
        const bool enters = row[0] == static_cast<int>(skia_trace::Op::Enter) && operand < trace_.functions.size();
        const bool entersMain =
            enters && (trace_.functions[operand].name == "main" || trace_.functions[operand].name == "mainImage");
        if (std::exchange(inMain, true) || !entersMain) throw Seen();
      });
    } catch (const Seen&) {
      const auto isCentre = [](float at) { return at > 0 && at < limits::kPictureSide && at - std::floor(at) == 0.5F; };
      if (centre.size() == 2 && std::ranges::all_of(centre, isCentre)) {
        return {static_cast<int>(centre[0]), static_cast<int>(centre[1])};
      }
    }
    return {};
  }

  static std::uint32_t checkedIndex(std::int64_t index, std::size_t count, std::string_view what) {
    if (index < 0 || std::cmp_greater_equal(index, count)) {
      throw EventError{fmt::format("names {} {}, but there are {}", what, index, count)};
    }
    return static_cast<std::uint32_t>(index);
  }

  void readEvent(std::span<const std::int64_t> row) {
    if (row.size() > 3 || !std::ranges::all_of(row, [](std::int64_t n) { return std::in_range<std::int32_t>(n); })) {
      throw EventError{"is not one to three signed 32-bit integers"};
    }
    if (row[0] < 0 || row[0] > static_cast<int>(skia_trace::Op::Scope)) {
      throw EventError{fmt::format("has the unknown op {}", row[0])};
    }
    const auto op = static_cast<skia_trace::Op>(row[0]);
    const std::int64_t operand = row.size() > 1 ? row[1] : 0;
    if (op != skia_trace::Op::Var) flushWrite();
    switch (op) {
      case skia_trace::Op::Line: return readLine(operand);
      case skia_trace::Op::Var:
        return readVar(places_[checkedIndex(operand, places_.size(), "slot")],
                       static_cast<ir::Word>(row.size() > 2 ? row[2] : 0));
      case skia_trace::Op::Enter: return readEnter(checkedIndex(operand, trace_.functions.size(), "function"));
      case skia_trace::Op::Exit: return readExit(checkedIndex(operand, trace_.functions.size(), "function"));
      case skia_trace::Op::Scope: return readScope(operand);
    }
  }

  void readLine(std::int64_t line) {
    if (line < 1 || line > std::ssize(lineSites_)) {
      throw EventError{fmt::format("names line {}, but the source has {}", line, lineSites_.size())};
    }
    if (scopes_.empty()) throw EventError{"is a line outside every call"};
    std::uint32_t& site = lineSites_[static_cast<std::size_t>(line - 1)];
    if (site == ir::kNone) {
      Span span = trace_.sources.lineSpan(0, static_cast<int>(line));
      const std::string_view text = trace_.sources.text(span);
      span.begin += static_cast<std::uint32_t>(std::min(text.find_first_not_of(" \t"), text.size()));
      site = builder_.addSite({.kind = EventKind::Line, .span = span});
    }
    findDefinition(trace_.functions[builder_.innermost(trace_.lane())], trace_.events.sites()[site].span);
    trace_.events.append(site, maskOf(trace_.lane()), 0, {});
  }

  // A function gets a span only if its line touches exactly one definition.
  void findDefinition(TraceFunction& function, Span line) const {
    if (function.span.valid()) return;
    const std::vector<Span>& definitions = outline_.definitions;
    const auto found = std::ranges::upper_bound(definitions, line.begin, {}, &Span::end);
    if (found == definitions.end()) return;
    if (found + 1 == definitions.end() || found[1].begin >= line.end) function.span = *found;
  }

  void readEnter(ir::FunctionId function) {
    if (scopes_.size() > limits::kCallDepth) {
      throw EventError{fmt::format("nests calls past the limit of {}", limits::kCallDepth)};
    }
    builder_.enter(maskOf(trace_.lane()), function, {}, ir::kNone);
    scopes_.push_back(0);
  }

  void readExit(ir::FunctionId function) {
    if (!builder_.isCalling(trace_.lane(), function)) {
      throw EventError{fmt::format("leaves '{}', which is not running", trace_.functions[function].name)};
    }
    for (bool left = false; !left; scopes_.pop_back()) {
      left = builder_.innermost(trace_.lane()) == function;
      builder_.exit(maskOf(trace_.lane()), ir::kNone);
    }
  }

  void readScope(std::int64_t change) {
    if (scopes_.empty()) return;
    scopes_.back() = std::max<std::int64_t>(scopes_.back() + change, 0);
    if (scopes_.back() > kMostScopes) throw EventError{fmt::format("nests scopes past the limit of {}", kMostScopes)};
    builder_.scope(maskOf(trace_.lane()), static_cast<int>(change), ir::kNone);
  }

  // Skia writes a scalar at a time; writes to adjacent slots become one write.
  void readVar(SkiaSlots::Place place, ir::Word word) {
    if (place.variable != writeStart_.variable || place.offset != writeStart_.offset + words_.size()) flushWrite();
    if (words_.empty()) writeStart_ = place;
    if (!placed_[place.variable]) placeVariable(place.variable);
    words_.push_back(word);
  }

  // A variable belongs to the call in which it is first written.
  void placeVariable(ir::VariableId id) {
    placed_[id] = true;
    ir::Variable& variable = trace_.variables[id];
    variable.function = builder_.innermost(trace_.lane());
    if (variable.function == ir::kNone) {
      variable.storage = outline_.uniforms.contains(variable.name) ? ir::Storage::Uniform : ir::Storage::Global;
    } else if (auto parameter = declarations_[variable.function].parameters.extract(variable.name)) {
      variable.storage = ir::Storage::Parameter;
      variable.direction = parameter.mapped();
      trace_.functions[variable.function].parameters.push_back(id);
    }
  }

  void flushWrite() {
    if (words_.empty()) return;
    const ir::Variable& variable = trace_.variables[writeStart_.variable];
    const auto [site, isNew] = writeSites_.try_emplace({writeStart_.variable, writeStart_.offset, words_.size()});
    if (isNew) {
      TraceSite write{.kind = EventKind::Write, .id = writeStart_.variable};
      for (std::uint32_t i = 0; i < words_.size(); ++i) write.slots.push_back(writeStart_.offset + i);
      site->second = builder_.addSite(std::move(write));
    }
    trace_.events.append(site->second, maskOf(trace_.lane()), 0, words_);
    if (variable.name == "[main].result" && scopes_.size() == 1 && words_.size() == 4 && variable.type.isVector()) {
      std::ranges::transform(words_, trace_.lanes[trace_.lane()].colour.begin(),
                             [](ir::Word w) { return std::bit_cast<float>(w); });
      trace_.lanes[trace_.lane()].finished = true;
    }
    words_.clear();
  }

  const TraceDocument& document_;
  Trace trace_;
  TraceBuilder builder_;
  SourceOutline outline_;
  std::vector<DeclarationOutline> declarations_;
  std::vector<SkiaSlots::Place> places_;
  std::vector<bool> placed_;
  std::vector<std::int64_t> scopes_;  // How many scopes are open in each call.
  std::vector<std::uint32_t> lineSites_;
  std::map<std::tuple<ir::VariableId, std::uint32_t, std::size_t>, std::uint32_t> writeSites_;
  SkiaSlots::Place writeStart_;
  std::vector<ir::Word> words_;
};

}  // namespace

Trace readSkiaTrace(const TraceDocument& document) { return SkiaTraceReader(document).read(); }

}  // namespace fragstep
