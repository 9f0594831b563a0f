#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "core/frontends/spirv/compilers/compiler.h"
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

// "file:8:", "file:8:3" or "file(8):".
bool takePlace(std::string_view& text, CompilerMessage& message) {
  for (std::size_t mark = text.find_first_of(":("); mark != std::string_view::npos;
       mark = text.find_first_of(":(", mark + 1)) {
    std::string_view rest = text.substr(mark + 1);
    int line = 0;
    if (mark == 0 || !takeNumber(rest, line) || !dropPrefix(rest, text[mark] == '(' ? "):" : ":")) continue;
    takeNumber(rest, message.column);
    message.file = text.substr(0, mark);
    message.line = line;
    text = trimmedMessage(rest);
    return true;
  }
  return false;
}

// "error:", "ERROR:", "error 30015:" or "error[E30015]:".
std::optional<Severity> takeSeverity(std::string_view& text) {
  std::string_view rest = text;
  dropPrefix(rest, "fatal ");
  const bool error = dropPrefix(rest, "error") || dropPrefix(rest, "ERROR");
  if (!error && !dropPrefix(rest, "warning") && !dropPrefix(rest, "WARNING")) return std::nullopt;
  const std::size_t end = rest.find_first_not_of(" [E0123456789]");
  if (end == std::string_view::npos || rest[end] != ':') return std::nullopt;
  text = trimmedMessage(rest.substr(end));
  return error ? Severity::Error : Severity::Warning;
}

// glslang follows an error with one for each rule of its grammar that it was in, and then with a count.
bool isAfterthought(std::string_view text) {
  return text.ends_with("' : Expected") || text.starts_with("'' : ") || text.ends_with("No code generated.");
}

}  // namespace

std::vector<CompilerMessage> parseCompilerOutput(std::string_view output) {
  std::vector<CompilerMessage> messages;
  bool failed = false;
  while (!output.empty()) {
    std::string_view line = trimmedMessage(output.substr(0, output.find('\n')));
    output.remove_prefix(std::min(output.find('\n'), output.size() - 1) + 1);
    // naga and newer slangc give the place on a line of its own.
    if (dropPrefix(line, "┌─ ") || dropPrefix(line, "--> ")) {
      if (!messages.empty() && messages.back().file.empty()) takePlace(line, messages.back());
      continue;
    }
    CompilerMessage message;
    std::optional<Severity> severity = takeSeverity(line);
    if (takePlace(line, message) && !severity) severity = takeSeverity(line);
    if (!severity || (failed && isAfterthought(line))) continue;
    failed |= severity == Severity::Error;
    message.severity = *severity;
    message.text = line;
    messages.push_back(std::move(message));
  }
  return messages;
}

}  // namespace fragstep
