#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "interpreter/trace/formats.h"
#include "interpreter/trace/leaf_tracker.h"
#include "interpreter/trace/value_text.h"

namespace fragstep {
namespace {

class TextTraceWriter {
 public:
  TextTraceWriter(TextSink& sink, const Trace& trace, int lane)
      : sink_(sink), trace_(trace), lane_(lane), leaves_(trace, lane) {}

  void write(Remedies remedies) {
    if (trace_.onMesh) {
      sink_.next() += fmt::format("draw {}, {}\n", trace_.invocation.draw, trace_.nameOf(lane_));
    } else if (trace_.size.width > 0) {
      sink_.next() += fmt::format("{} of {}x{}\n", trace_.nameOf(lane_), trace_.size.width, trace_.size.height);
    }
    TraceEvent event;
    for (EventLog::Reader reader = trace_.events.read(); reader.next(event, lane_);) writeEvent(event);

    const LaneResult& result = trace_.lanes[lane_];
    if (!trace_.notice.empty()) sink_.next() += trace_.notice.sentence(remedies) + "\n";
    if (result.discarded) {
      sink_.next() += "discarded\n";
    } else if (result.finished && trace_.invocation.isVertex()) {
      for (const TraceOutput& output : trace_.outputs) {
        sink_.next() +=
            fmt::format("output {} = {}\n", output.name, formatValue(output.type, trace_.wordsOf(output, lane_)));
      }
    } else if (result.finished) {
      const auto words = std::bit_cast<std::array<ir::Word, 4>>(result.colour);
      sink_.next() += "colour " + formatValue(ir::Type::vector(ir::Scalar::Float, 4), words) + "\n";
    }
  }

 private:
  void row(std::string_view gutter, int indent, std::string_view text) {
    fmt::format_to(std::back_inserter(sink_.next()), "{:>5} | {}{}\n", gutter, std::string(2 * indent, ' '), text);
  }

  // Quotes the whole line or, on a very long line, the start of the statement.
  std::string_view quote(const TraceSite& site) const {
    constexpr std::size_t kLongest = 160;
    std::string_view text = trace_.sources.text(trace_.sources.lineSpan(site.location.file, site.location.line));
    if (text.size() > kLongest) text = trace_.sources.text(site.span);
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    std::size_t length = std::min({text.find('\n'), text.size(), kLongest});
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    return text.substr(0, length);
  }

  void writeLine(const TraceSite& site) {
    if (!site.span.valid()) return;
    MappedLine shown = trace_.sources.placeOfLine(site.location.file, site.location.line).reported();
    if (shown.file != file_) row("", depth_, "in " + shown.file);
    file_ = std::move(shown.file);
    row(std::to_string(shown.line), depth_, quote(site));
  }

  void writeEvent(const TraceEvent& event) {
    const TraceSite& site = *event.site;
    const int detail = depth_ == 0 ? 0 : depth_ + 1;
    switch (site.kind) {
      case EventKind::Line: return writeLine(site);
      case EventKind::Enter: return row("", depth_++, "enter " + trace_.functions[site.id].name);
      case EventKind::Exit: return row("", --depth_, "exit " + trace_.functions[site.id].name);
      case EventKind::Scope: return;
      case EventKind::Branch: return row("", detail, (event.taken & maskOf(lane_)) != 0 ? "-> true" : "-> false");
      case EventKind::Texture: return row("", detail, describeSample(event));
      case EventKind::Print:
      case EventKind::Assert: return row("", detail, "> " + formatMessage(event, lane_));
      case EventKind::Write: break;
    }
    const std::vector<WrittenLeaf> written = leaves_.apply(event);
    if (site.unset) return row("", detail, trace_.variables[site.id].name + " is unset");
    for (const WrittenLeaf& leaf : written) row("", detail, leaf.name + " = " + formatValue(leaf.type, leaf.words));
  }

  std::string describeSample(const TraceEvent& event) const {
    const std::vector<ir::Word> words = event.words(lane_);
    const std::vector<ir::Type>& types = event.site->operands;
    return fmt::format("{} at {} gives {}", leaves_.textureName(words[0]),
                       formatValue(types[1], std::span(words).subspan(1)),
                       formatValue(types[2], std::span(words).subspan(1 + types[1].slots())));
  }

  TextSink& sink_;
  const Trace& trace_;
  int lane_;
  LeafTracker leaves_;
  int depth_ = 0;
  std::string file_;
};

}  // namespace

void writeTextTrace(TextSink& sink, const Trace& trace, int lane, Remedies remedies) {
  TextTraceWriter(sink, trace, lane).write(remedies);
}

}  // namespace fragstep
