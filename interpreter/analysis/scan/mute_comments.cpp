#include "interpreter/analysis/scan/mute_comments.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "core/source/characters.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"

namespace fragstep {
namespace {

constexpr std::string_view kMuteMark = "fragstep:";

// The names that follow "mute", up to the first word that no comma comes before. A reason may follow them.
std::optional<std::vector<std::string_view>> mutedNamesIn(std::string_view line) {
  const std::size_t mark = line.find(kMuteMark);
  if (mark == std::string_view::npos) return std::nullopt;
  // '#' and "--" start the comments of programs whose strings hold shaders.
  const auto opensComment = [&](std::string_view opener) { return line.find(opener) < mark; };
  if (!opensComment("//") && !opensComment("/*") && !opensComment("#") && !opensComment("--")) return std::nullopt;
  std::string_view rest = line.substr(mark + kMuteMark.size());
  const auto takeWord = [&] {
    rest = trimmed(rest);
    if (rest.starts_with('-')) return std::string_view();
    const auto end = std::ranges::find_if(rest, [](char c) { return !isWordByte(c) && c != '-'; });
    const std::string_view word = rest.substr(0, static_cast<std::size_t>(end - rest.begin()));
    rest = trimmed(rest.substr(word.size()));
    return word;
  };
  if (takeWord() != "mute") return std::nullopt;
  std::vector<std::string_view> names;
  for (std::string_view word = takeWord(); !word.empty(); word = dropPrefix(rest, ",") ? takeWord() : "")
    names.push_back(word);
  return names;
}

// Other tools' words for it, as in "fragstep-ignore" and "fragstep: disable".
bool triesToMute(std::string_view line) {
  constexpr std::string_view kName = "fragstep";
  const std::size_t name = line.find(kName);
  if (name == std::string_view::npos || line.find('/') > name) return false;
  line.remove_prefix(std::min(line.find_first_not_of(":- ", name + kName.size()), line.size()));
  return std::ranges::any_of(std::initializer_list<std::string_view>{"mute", "ignore", "disable", "suppress"},
                             [&](std::string_view word) {
                               return line.starts_with(word) && (line == word || !isWordByte(line[word.size()]));
                             });
}

}  // namespace

bool isMutedByComment(const SourceSet& sources, Span span, FaultKind check) {
  const auto names = mutedNamesIn(sources.text(sources.lineSpan(span.file, sources.locate(span).line)));
  return names && (names->empty() || std::ranges::any_of(*names, [&](std::string_view name) {
                     return sameIgnoringCase(name, info(check).name) || sameIgnoringCase(name, info(check).kind);
                   }));
}

std::vector<Problem> faultsInMuteComments(const SourceSet& sources) {
  std::vector<Problem> problems;
  for (FileId file = 0; file < sources.size(); ++file) {
    if (sources.file(file).text.find("fragstep") == std::string::npos) continue;
    for (int line = 1; line <= sources.lineCount(file); ++line) {
      const std::string_view text = sources.text(sources.lineSpan(file, line));
      const auto names = mutedNamesIn(text);
      if (!names && triesToMute(text)) {
        problems.push_back(
            {.severity = Severity::Warning,
             .place = sources.placeOfLine(file, line),
             .message = "this comment mutes nothing; write 'fragstep: mute KIND' on the finding's line"});
      }
      for (const std::string_view name : names.value_or(std::vector<std::string_view>())) {
        try {
          checksNamed(name);
        } catch (const InputError& error) {
          problems.push_back(
              {.severity = Severity::Warning, .place = sources.placeOfLine(file, line), .message = error.what()});
        }
      }
    }
  }
  return problems;
}

}  // namespace fragstep
