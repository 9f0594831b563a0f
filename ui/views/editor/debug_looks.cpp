#include "ui/views/editor/debug_looks.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/source/characters.h"
#include "interpreter/debugger/line_map.h"
#include "ui/model/remedies.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/editor/trailer_fit.h"

namespace fragstep {
namespace {

constexpr std::size_t kValuesAfterLine = 6;

FileId fileNamed(const SourceSet& sources, const std::string& name) {
  for (FileId id = 0; id < sources.size(); ++id) {
    if (!sources.file(id).hidden && sources.file(id).name == name) return id;
  }
  return kNoFile;
}

std::optional<LineStretch> stretchOnLine(const SourceSet& sources, Span span, int line) {
  const Span whole = span.valid() ? sources.lineSpan(span.file, line + 1) : Span{};
  if (!whole.valid() || span.end <= whole.begin || span.begin >= whole.end) return std::nullopt;
  return LineStretch{static_cast<int>(std::max(span.begin, whole.begin) - whole.begin),
                     static_cast<int>(std::min(span.end, whole.end) - whole.begin)};
}

bool leavesStatementOpen(std::string_view line) {
  line = line.substr(0, line.find("//"));
  const std::size_t last = line.find_last_not_of(" \t");
  return last != std::string_view::npos && std::string_view(";{}").find(line[last]) == std::string_view::npos;
}

}  // namespace

void FollowedText::update(const std::string& earlier, const Document& document) {
  if (revision_ == document.buffer().revision() && earlier == earlier_) return;
  earlier_ = earlier;
  revision_ = document.buffer().revision();
  lines_ = LinePairs(earlier_, document.text());
}

void DebugLooks::update(Debugger& debugger, const Document& document, const std::string& handedOver,
                        const std::map<std::string, Annotations>& layers) {
  debugger_ = &debugger;
  document_ = &document;
  for (auto& [name, layer] : layers_) layer.second = nullptr;
  for (const auto& [name, files] : layers) {
    const auto file = files.find(document.name());
    if (file == files.end()) continue;
    layers_[name].first.update(file->second.text, document);
    layers_[name].second = &file->second;
  }

  const DebugSession* session = debugger.session();
  std::vector<std::uint64_t> revisions{debugger.revision(), session != nullptr ? session->cursor().revision() : 0,
                                       document.buffer().revision(), palette().text};
  if (revisions == revisions_) return;
  revisions_ = std::move(revisions);

  breakpoints_.clear();
  std::optional<LineMap> moved;
  for (const Breakpoint& breakpoint : debugger.breakpoints().all()) {
    if (breakpoint.file != document.name()) continue;
    if (!moved && handedOver != document.text()) moved.emplace(handedOver, document.text());
    breakpoints_.emplace((moved ? moved->map(breakpoint.line) : breakpoint.line) - 1, breakpoint);
  }

  const auto file = std::ranges::find(debugger.program().files(), document.name(), &SourceFile::name);
  compiled_.update(file != debugger.program().files().end() ? file->text : handedOver, document);
  unreachable_.clear();
  if (debugger.program().compiled()) {
    for (const CompiledPass& pass : debugger.program().compiled()->passes) {
      const FileId id = fileNamed(pass.module->sources, document.name());
      if (id == kNoFile || !pass.ok()) continue;
      unreachable_ = pass.module->unreachable;
      std::erase_if(unreachable_, [&](Span span) { return span.file != id; });
      compiledSources_ = &pass.module->sources;
    }
  }
  refreshTrace();
}

void DebugLooks::refreshTrace() {
  const DebugSession* session = debugger_->session();
  values_.clear();
  hoveredAt_.reset();
  file_ = session != nullptr ? fileNamed(session->trace().sources, document_->name()) : kNoFile;
  stack_.clear();
  if (file_ == kNoFile) return;
  stack_ = session->inspector().stack();
  traced_.update(session->trace().sources.file(file_).text, *document_);
  if (dimmedFor_.lock() != session->cursor().replay().sharedTrace() || dimmedLane_ != session->cursor().lane())
    findLinesNeverRun();
}

void DebugLooks::findLinesNeverRun() {
  const DebugSession& session = *debugger_->session();
  const Trace& trace = session.trace();
  dimmedFor_ = session.cursor().replay().sharedTrace();
  dimmedLane_ = session.cursor().lane();
  const std::vector<std::string_view> lines = splitIntoLines(traced_.text());
  neverRun_.assign(lines.size(), false);
  const auto code = debugger_->program().codeLines().find(document_->name());
  // A trace that was cut short cannot say what would have run.
  if (trace.ending != TraceEnding::Complete || code == debugger_->program().codeLines().end()) return;

  const auto ran = [&](int line) { return !session.cursor().index().hits(file_, line + 1).empty(); };
  for (int line = 0; line < std::ssize(lines); ++line) {
    const bool continues = line > 0 && neverRun_[line - 1] && leavesStatementOpen(lines[line - 1]);
    neverRun_[line] = (continues || code->second.contains(line + 1)) && !ran(line);
  }
  const std::vector<std::size_t> calls = countCalls(trace, session.cursor().index());
  for (std::size_t function = 0; function < calls.size(); ++function) {
    const Span span = trace.functions[function].span;
    if (calls[function] > 0 || span.file != file_) continue;
    const int last = std::min<int>(trace.sources.locate({file_, span.end, span.end}).line, std::ssize(lines));
    for (int line = trace.sources.locate(span).line - 1; line < last; ++line) neverRun_[line] = !ran(line);
  }
}

std::optional<int> DebugLooks::currentLine() const {
  if (file_ == kNoFile || debugger_->session()->cursor().frame() >= std::ssize(stack_)) return std::nullopt;
  const Location place = stack_[debugger_->session()->cursor().frame()].location;
  const int line = place.file == file_ ? traced_.lines().newLine(place.line - 1) : LinePairs::kAbsent;
  return line != LinePairs::kAbsent ? std::optional(line) : std::nullopt;
}

std::optional<int> DebugLooks::lineOf(const Problem& problem) const {
  const int line =
      problem.place.file == document_->name() ? compiled_.lines().newLine(problem.place.line - 1) : LinePairs::kAbsent;
  return line != LinePairs::kAbsent ? std::optional(line) : std::nullopt;
}

bool DebugLooks::runTo(int line) {
  if (file_ == kNoFile || traced_.lines().oldLine(line) == LinePairs::kAbsent) return false;
  return seekLine(debugger_->session()->cursor(), file_, traced_.lines().oldLine(line) + 1);
}

std::optional<LineStretch> DebugLooks::stretchOf(Span span, int tracedLine) const {
  return span.file == file_ ? stretchOnLine(debugger_->session()->trace().sources, span, tracedLine) : std::nullopt;
}

void DebugLooks::addTrace(LineLook& look, int line) {
  const DebugSession& session = *debugger_->session();
  const int traced = traced_.lines().oldLine(line);
  if (traced == LinePairs::kAbsent) return;
  const bool unchanged = traced_.lines().unchanged(line);
  for (int frame = static_cast<int>(stack_.size()) - 1; frame >= 0; --frame) {
    if (frame != 0 && frame != session.cursor().frame()) continue;
    const ImU32 colour = frame > 0                  ? palette().success
                         : session.cursor().atEnd() ? palette().faintText
                                                    : palette().step;
    if (stack_[frame].location.file == file_ && stack_[frame].location.line == traced + 1) {
      look.backgrounds.push_back(frame == 0 && !session.cursor().atEnd() ? palette().currentLine
                                                                         : palette().callerLine);
      look.arrow = colour;
    }
    const Span span = frame > 0 && stack_[frame].callSite.valid() ? stack_[frame].callSite : stack_[frame].span;
    std::optional<LineStretch> statement = stretchOf(span, traced);
    if (!statement || !unchanged || (frame == 0 && (session.cursor().atEnd() || session.cursor().midStatement())))
      continue;
    statement->begin = std::max(statement->begin, indentLength(document_->buffer().line(line)));
    statement->colour = faded(colour, 0.16F);
    look.fills.push_back(*statement);
  }
  if (!unchanged) return;
  look.hits = session.cursor().index().hits(file_, traced + 1).size();
  look.dimmed = neverRun_[traced];
  if (look.hits == 0 || !showsValues_) return;
  const auto [known, added] = values_.try_emplace(line);
  if (added) {
    const auto [written, earlier] = valuesOfLine(session.cursor(), file_, traced + 1);
    for (const NamedValue& value : written) {
      if (known->second.size() == kValuesAfterLine) break;
      LineTrailer& trailer = known->second.emplace_back(trailerOf(value, written.size() == 1));
      trailer.colour = value.hasNan() ? palette().nan : palette().inlineValue;
      if (!earlier) continue;
      trailer.colour = palette().faintText;
      trailer.swatch.reset();
      trailer.tooltip = "From an earlier call or turn: " + trailer.tooltip;
      if (known->second.size() > 1) continue;
      trailer.text.insert(0, "earlier: ");
      trailer.brief.insert(0, "earlier: ");
    }
  }
  look.trailers.insert(look.trailers.end(), known->second.begin(), known->second.end());
}

void DebugLooks::addProblems(LineLook& look, int line) const {
  if (!compiled_.lines().unchanged(line)) return;
  const int compiled = compiled_.lines().oldLine(line);
  const std::string_view text = document_->buffer().line(line);
  for (const Span span : unreachable_) {
    if (auto stretch = stretchOnLine(*compiledSources_, span, compiled)) {
      stretch->tooltip = "This can never run: it follows a jump.";
      look.greyed.push_back(*stretch);
    }
  }
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    const ImU32 colour = severity == Severity::Error     ? palette().error
                         : severity == Severity::Warning ? palette().warning
                                                         : palette().dimText;
    for (const Problem& problem : debugger_->program().problems()) {
      if (problem.severity != severity || problem.place.line != compiled + 1 || problem.place.file != document_->name())
        continue;
      const std::string message = wordedMessage(problem, windowRemedy);
      int begin = 0;
      for (int column = 1; column < problem.place.column && begin < byteLength(text); ++column) {
        begin = nextCharacter(text, begin);
      }
      look.underlines.push_back({begin, std::min(begin + problem.length, byteLength(text)), colour, message});
      if (severity == Severity::Note) continue;
      look.marks.push_back({Icon::Warning, colour, message});
      if (!look.trailers.empty()) continue;
      look.trailers.push_back({message, colour, std::nullopt, message});
      look.backgrounds.push_back(faded(colour, 0.1F));
    }
  }
}

void DebugLooks::addAnnotations(LineLook& look, int line) const {
  for (const auto& [name, layer] : layers_) {
    const auto& [followed, file] = layer;
    if (file == nullptr || !followed.lines().unchanged(line)) continue;
    const auto found = file->lines.find(followed.lines().oldLine(line) + 1);
    if (found == file->lines.end()) continue;
    const LineAnnotation& annotation = found->second;
    look.marks.insert(look.marks.end(), annotation.marks.begin(), annotation.marks.end());
    if (annotation.background != 0) look.backgrounds.push_back(annotation.background);
    if (annotation.thumbnail) look.thumbnail = annotation.thumbnail;
    if (!annotation.note.empty()) look.trailers.push_back({annotation.note, palette().dimText});
  }
}

LineLook DebugLooks::look(int line) {
  LineLook result;
  if (const auto breakpoint = breakpoints_.find(line); breakpoint != breakpoints_.end()) {
    result.breakpoint = breakpoint->second;
  }
  addProblems(result, line);
  if (file_ != kNoFile) addTrace(result, line);
  addAnnotations(result, line);
  return result;
}

// An expression is evaluated in the frame of its own function, since elsewhere its names could mean other variables.
// The result has an error if that function is not running.
std::optional<DebugLooks::Selected> DebugLooks::selectionAt(TextPosition position) const {
  const DebugSession& session = *debugger_->session();
  const Trace& trace = session.trace();
  const TextPiece range = document_->editor().selection().range();
  if (position < range.begin || !(position < range.end) || !traced_.lines().unchanged(range.begin.line))
    return std::nullopt;
  const Span line = trace.sources.lineSpan(file_, traced_.lines().oldLine(range.begin.line) + 1);
  const std::uint32_t offset = line.begin + range.begin.column;
  Selected selected{{range, document_->editor().selectedText()}, session.cursor().frame()};
  for (std::size_t id = 0; id < trace.functions.size(); ++id) {
    if (!trace.functions[id].span.contains({file_, offset, offset})) continue;
    selected.frame = static_cast<int>(std::ranges::find(stack_, id, &StackFrame::function) - stack_.begin());
    if (selected.frame == std::ssize(stack_))
      selected.value.evaluation.error = fmt::format("'{}' is not running at this step", trace.functions[id].name);
    break;
  }
  return selected;
}

// In the background, because the expression may call a function that loops.
void DebugLooks::startHover(TextPosition position) {
  hovered_.reset();
  hoverTask_ = {};
  if (file_ == kNoFile || !traced_.lines().unchanged(position.line)) return;
  const std::uint32_t offset =
      debugger_->session()->trace().sources.lineSpan(file_, traced_.lines().oldLine(position.line) + 1).begin +
      position.column;
  hoverTask_ = debugger_->sessionTasks().ask(
      "hover", [selected = selectionAt(position), file = file_, offset](DebugSession& copy) -> HoverAnswer {
        if (selected) {
          HoveredValue value = selected->value;
          if (!value.evaluation.error.empty()) return value;
          value.evaluation = copy.inspector().evaluate(value.expression, selected->frame);
          if (value.evaluation.value) return value;
        }
        return copy.inspector().hover(file, offset);
      });
}

const std::optional<HoveredValue>& DebugLooks::valueAt(TextPosition position) {
  if (!showsValues_) {
    hoveredAt_.reset();
    return hovered_ = std::nullopt;
  }
  const std::pair asked{position, document_->editor().selection()};
  if (std::exchange(hoveredAt_, asked) != asked) startHover(position);
  if (hoverTask_.result() == nullptr) return hovered_;
  HoverAnswer answer = std::move(*std::exchange(hoverTask_, {}).result());
  if (HoveredValue* value = std::get_if<HoveredValue>(&answer)) return hovered_ = std::move(*value);
  if (std::optional<Hover>& hover = std::get<std::optional<Hover>>(answer)) {
    const LineStretch stretch = stretchOf(hover->span, traced_.lines().oldLine(position.line)).value_or(LineStretch{});
    hovered_ = HoveredValue{{{position.line, stretch.begin}, {position.line, stretch.end}},
                            std::string(debugger_->session()->trace().sources.text(hover->span)),
                            std::move(hover->evaluation)};
  }
  return hovered_;
}

}  // namespace fragstep
