#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "core/source/json.h"
#include "interpreter/trace/formats.h"

namespace fragstep {
namespace {

class SkiaTraceWriter {
 public:
  SkiaTraceWriter(TextSink& sink, const Trace& trace, int lane)
      : sink_(sink), trace_(trace), lane_(lane), slots_(trace.variables.size()) {}

  void write() {
    sink_.next() += fmt::format(R"({{"version":"{}")", skia_trace::kVersion);
    writeSource();
    openList("slots");
    for (const TraceSite& site : trace_.events.sites()) {
      if (site.kind == EventKind::Write && slots_[site.id].empty()) writeSlots(site.id);
    }
    sink_.next() += ']';
    openList("functions");
    for (const TraceFunction& function : trace_.functions) {
      std::string& out = item() += R"({"name":)";
      appendJsonString(out, function.declaration.empty() ? function.name + "()" : function.declaration);
      out += '}';
    }
    sink_.next() += ']';
    openList("trace");
    TraceEvent event;
    for (EventLog::Reader reader = trace_.events.read(); reader.next(event, lane_);) writeEvent(event);
    sink_.next() += "]}\n";
  }

 private:
  void openList(std::string_view key) {
    sink_.next() += fmt::format(",\n\"{}\":[", key);
    listIsEmpty_ = true;
  }
  std::string& item() { return sink_.next() += std::exchange(listIsEmpty_, false) ? "" : ","; }

  // Skia's format has a single source text, so the files are concatenated.
  void writeSource() {
    openList("source");
    int lines = 0;
    for (FileId id = 0; id < trace_.sources.size(); ++id) {
      const SourceFile& file = trace_.sources.file(id);
      linesBefore_.push_back(file.hidden ? -1 : lines);
      if (file.hidden) continue;
      for (std::size_t begin = 0; begin <= file.text.size(); ++lines) {
        const std::size_t end = std::min(file.text.find('\n', begin), file.text.size());
        appendJsonString(item(), std::string_view(file.text).substr(begin, end - begin));
        begin = end + 1;
      }
    }
    sink_.next() += ']';
  }

  int lineOf(Location location) const {
    return location.line == 0 || linesBefore_[location.file] < 0 ? 0 : linesBefore_[location.file] + location.line;
  }

  void writeSlots(ir::VariableId id) {
    const ir::Variable& variable = trace_.variables[id];
    slots_[id].assign(variable.type.slots(), -1);
    std::uint32_t group = 0;
    for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
      if (leaf.type.isOpaque()) continue;
      const ir::Shape shape = leaf.type.shape();
      // To Skia a vector is a row.
      const bool isRow = shape.columns == 1;
      for (std::uint32_t index = 0; index < shape.slots(); ++index, ++group) {
        slots_[id][leaf.offset + index] = slotCount_++;
        std::string& out = item() += R"({"name":)";
        appendJsonString(out, variable.name + leaf.path);
        out += fmt::format(R"(,"columns":{},"rows":{},"index":{})", isRow ? shape.rows : shape.columns,
                           isRow ? 1 : shape.rows, index);
        if (group != index) out += fmt::format(R"(,"groupIdx":{})", group);
        out += fmt::format(R"(,"kind":{},"line":{})", static_cast<int>(shape.scalar),
                           lineOf(trace_.sources.locate(variable.span)));
        out += variable.storage == ir::Storage::Result ? R"(,"retval":1})" : "}";
      }
    }
  }

  void emit(skia_trace::Op op, std::int32_t first, std::int32_t second = 0) {
    const auto out = std::back_inserter(item());
    fmt::format_to(out, "[{}", static_cast<int>(op));
    if (first != 0 || second != 0) fmt::format_to(out, ",{}", first);
    if (second != 0) fmt::format_to(out, ",{}", second);
    fmt::format_to(out, "]");
  }

  void writeEvent(const TraceEvent& event) {
    const TraceSite& site = *event.site;
    if (site.kind == EventKind::Line) {
      if (const int line = lineOf(site.location); line > 0) emit(skia_trace::Op::Line, line);
    } else if (site.kind == EventKind::Enter || site.kind == EventKind::Exit) {
      emit(site.kind == EventKind::Enter ? skia_trace::Op::Enter : skia_trace::Op::Exit, static_cast<int>(site.id));
    } else if (site.kind == EventKind::Scope) {
      for (int i = 0; i < std::abs(site.scopes); ++i) emit(skia_trace::Op::Scope, site.scopes > 0 ? 1 : -1);
    } else if (site.kind == EventKind::Write) {
      event.forEachStore(lane_, [&](std::uint32_t slot, ir::Word word) {
        const int number = slots_[site.id][slot];
        if (number >= 0) emit(skia_trace::Op::Var, number, static_cast<std::int32_t>(word));
      });
    }
  }

  TextSink& sink_;
  const Trace& trace_;
  int lane_;
  std::vector<int> linesBefore_;         // By file; -1 for a hidden file.
  std::vector<std::vector<int>> slots_;  // Skia's number for each slot of each variable; -1 for a handle.
  int slotCount_ = 0;
  bool listIsEmpty_ = true;
};

}  // namespace

void writeSkiaTrace(TextSink& sink, const Trace& trace, int lane) { SkiaTraceWriter(sink, trace, lane).write(); }

}  // namespace fragstep
