#include "core/frontends/spirv/compilers/messages.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>
#include <optional>
#include <utility>

#include "core/support/text.h"

namespace fragstep {
namespace {

std::string_view trimmedMessage(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t:"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool takeNumber(std::string_view& text, int& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || number < 0) return false;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return true;
}

// "file:8:", "file:8:3" or "file(8):". slangc writes "(0):" for no place.
bool takePlace(std::string_view& text, CompilerMessage& message) {
  for (std::size_t mark = text.find_first_of(":("); mark != std::string_view::npos;
       mark = text.find_first_of(":(", mark + 1)) {
    std::string_view rest = text.substr(mark + 1);
    int line = 0;
    if ((mark == 0 && text[0] != '(') || !takeNumber(rest, line) || !dropPrefix(rest, text[mark] == '(' ? "):" : ":"))
      continue;
    takeNumber(rest, message.column);
    message.file = text.substr(0, mark);
    message.line = line;
    text = trimmedMessage(rest);
    return true;
  }
  return false;
}

// "error:", "ERROR:", "fatal error 40003:" or "error[E30015]:".
std::optional<Severity> takeSeverity(std::string_view& text) {
  constexpr auto kWords = std::to_array<std::pair<std::string_view, Severity>>({
      {"error", Severity::Error},
      {"ERROR", Severity::Error},
      {"fatal error", Severity::Error},
      {"internal error", Severity::Error},
      {"INTERNAL ERROR", Severity::Error},
      {"warning", Severity::Warning},
      {"WARNING", Severity::Warning},
      {"note", Severity::Note},
  });
  for (const auto& [word, severity] : kWords) {
    std::string_view rest = text;
    if (!dropPrefix(rest, word)) continue;
    const std::size_t end = rest.find_first_not_of(" [E0123456789]");
    if (end == std::string_view::npos || rest[end] != ':') continue;
    text = trimmedMessage(rest.substr(end));
    return severity;
  }
  return std::nullopt;
}

// glslang follows an error with one for each rule of its grammar that it was in, and then with a count.
bool isAfterthought(std::string_view text) {
  return text.ends_with("' : Expected") || text.starts_with("'' : ") || text.ends_with("No code generated.");
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

bool dropAnyPrefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return dropPrefix(text, prefix); });
}

// The text of a row under a source line, such as "^^^ label", or "| `label" where several labels hang below.
std::string_view labelInRow(std::string_view row, bool ascii) {
  bool underlined = false;
  for (;;) {
    row = trimmedMessage(row);
    std::string_view rest = row;
    while (dropAnyPrefix(rest, {"^", "-", "━", "┯", "─", "┬", "╭", "╰", "│", "|"})) {
    }
    if (rest.starts_with('\'') && rest.size() < row.size()) rest.remove_prefix(1);
    if (rest.size() == row.size() || (!rest.empty() && rest[0] != ' ')) break;
    underlined = underlined || !row.starts_with('|');
    row = rest;
  }
  if (ascii && !underlined) dropPrefix(row, "`");
  return row;
}

// slangc's heading is often only the kind of error, and the label says the same with the cause added.
void addLabel(std::string& text, std::string_view label, bool first) {
  if (label.starts_with(text)) {
    text = label;
  } else if (!text.ends_with(label)) {
    text.append(first ? ": " : "; ").append(label);
  }
}

class OutputReader {
 public:
  std::vector<CompilerMessage> read(std::string_view output) {
    while (!output.empty()) {
      const std::string_view line = takeLine(output);
      if (!readExcerpt(trimmedMessage(line))) readHeading(line);
    }
    return std::move(messages_);
  }

 private:
  // naga and current slangc follow a heading with its place, numbered source lines, and rows that label those lines.
  bool readExcerpt(std::string_view line) {
    if (messages_.empty()) return false;
    CompilerMessage& message = messages_.back();
    if (dropAnyPrefix(line, {"┌─ ", "--> ", "╭╼ ", "--- "})) {
      if (message.file.empty()) message.columnCountsCharacters = takePlace(line, message);
      return inExcerpt_ = true;
    }
    if (!inExcerpt_) return false;
    int number = 0;
    const bool isSource = takeNumber(line, number);
    line = trimmedMessage(line);
    const bool ascii = line.starts_with('|');
    if (!dropAnyPrefix(line, {"|", "│", "= "})) return false;
    const std::string_view label = isSource ? "" : labelInRow(line, ascii);
    if (!label.empty()) addLabel(message.text, label, !std::exchange(labelled_, true));
    return true;
  }

  void readHeading(std::string_view whole) {
    std::string_view line = trimmedMessage(whole);
    CompilerMessage message;
    std::optional<Severity> severity = takeSeverity(line);
    // A compiler that passes on another tool's message repeats the severity, before or after the place.
    while (takeSeverity(line)) {
    }
    if (takePlace(line, message) && !severity) severity = takeSeverity(line);
    while (severity && takeSeverity(line)) {
    }
    // glslang's linker names what it lacks on the next line.
    if (!severity && whole.starts_with(' ') && !messages_.empty() && messages_.back().text.ends_with(':')) {
      messages_.back().text.append(" ").append(trimmedMessage(whole));
    }
    if (!severity || (failed_ && isAfterthought(line))) return;
    failed_ |= severity == Severity::Error;
    inExcerpt_ = labelled_ = false;
    message.severity = *severity;
    message.text = line;
    messages_.push_back(std::move(message));
  }

  std::vector<CompilerMessage> messages_;
  bool failed_ = false;
  bool inExcerpt_ = false;
  bool labelled_ = false;  // The last message has had a label added.
};

}  // namespace

std::vector<CompilerMessage> parseCompilerOutput(std::string_view output) { return OutputReader().read(output); }

std::string withoutErrorPrefixes(std::string_view output) {
  std::string text;
  while (!output.empty()) {
    const bool startsWord = text.empty() || text.back() == ' ' || text.back() == '\n';
    if (startsWord && dropAnyPrefix(output, {"error: ", "Error: ", "ERROR: "})) continue;
    text += output.front();
    output.remove_prefix(1);
  }
  return text;
}

}  // namespace fragstep
