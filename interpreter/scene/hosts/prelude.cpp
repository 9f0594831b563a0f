#include "interpreter/scene/hosts/prelude.h"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <sstream>
#include <utility>

#include "core/support/text.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/hosts/host_files.h"

namespace fragstep {
namespace {

struct PreludeItem {
  PreludeDeclaration declaration;
  bool always = false;
  bool whenNamed = false;

  bool isMacro() const { return declaration.text.starts_with('#'); }
};

std::vector<std::string> identifiersIn(std::string_view text) {
  std::vector<std::string> words;
  replaceWords(text, [&](std::string_view word) { return words.emplace_back(word); });
  return words;
}

std::string declaredName(std::string_view firstLine) {
  if (dropPrefix(firstLine, "#define")) return identifiersIn(firstLine).front();
  if (firstLine.starts_with("layout")) firstLine.remove_prefix(firstLine.find(')'));
  return identifiersIn(firstLine.substr(0, firstLine.find_first_of("([;={"))).back();
}

void readPrelude(std::string_view path, Version version, std::vector<PreludeItem>& items) {
  std::istringstream lines(hostFileText(path));
  bool always = false;
  bool whenNamed = false;
  for (std::string line; std::getline(lines, line);) {
    std::string_view rest = line;
    if (dropPrefix(rest, "#pragma since ")) {
      if (version.number < std::stoi(std::string(rest))) return;
    } else if (dropPrefix(rest, "#pragma ")) {
      always = rest == "always";
      whenNamed = rest == "when_named";
    } else if (line.starts_with(' ') || line.starts_with('}')) {
      items.back().declaration.text += line + '\n';
    } else if (!line.starts_with('#') || line.starts_with("#define")) {
      // An include's `#ifndef` guards are left out: a name that the shader defines is never supplied.
      items.push_back({{declaredName(line), line + '\n'}, always, whenNamed});
    }
  }
}

bool isWanted(const PreludeItem& item, const Survey& survey, const Survey::Names& usedByMain) {
  const std::string& name = item.declaration.name;
  const bool wrapped = !usedByMain.empty();
  if (item.isMacro()) {
    return !survey.macros.contains(name) && !survey.declared.contains(name) &&
           (survey.mentions(name) || usedByMain.contains(name));
  }
  // A macro such as `#define iTime (iTime * 2.0)` still needs the host's name behind it.
  if (survey.macros.contains(name) && !survey.mentions(name)) return false;
  if (item.whenNamed) return survey.mentions(name) && !survey.declaresGlobal(name);
  return wrapped && item.always ? !survey.declaresGlobal(name) : survey.lacks(name);
}

// A macro could clash even with one that the shader defines and then undefines, which the survey does not see.
bool mayClash(const PreludeItem& item, const Survey& survey) {
  const std::string& name = item.declaration.name;
  return item.isMacro() || survey.macros.contains(name) || survey.declaresGlobal(name);
}

}  // namespace

std::string replaceWords(std::string_view text, const std::function<std::string(std::string_view)>& replace) {
  const auto isWordLetter = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  std::string result;
  for (auto at = text.begin(); at != text.end();) {
    const auto begin = std::find_if(at, text.end(), isWordLetter);
    result.append(at, begin);
    at = std::find_if_not(begin, text.end(), isWordLetter);
    const std::string_view word(begin, at);
    if (word.empty()) break;
    result += std::isdigit(static_cast<unsigned char>(word.front())) != 0 ? std::string(word) : replace(word);
  }
  return result;
}

std::vector<PreludeDeclaration> pickDeclarations(std::span<const std::string_view> preludes, const Survey& survey,
                                                 Version version, std::string_view hostMain) {
  std::vector<PreludeItem> items;
  for (const std::string_view path : preludes) readPrelude(path, version, items);
  Survey::Names usedByMain;
  for (std::string& word : identifiersIn(hostMain)) usedByMain.insert(std::move(word));

  // A declaration uses only those before it, so one pass from the end finds everything that is needed.
  std::vector<PreludeDeclaration> picked;
  Survey::Names needed;
  Survey::Names renamed;
  for (PreludeItem& item : std::views::reverse(items)) {
    if (!isWanted(item, survey, usedByMain)) {
      if (!needed.contains(item.declaration.name)) continue;
      if (mayClash(item, survey)) renamed.insert(item.declaration.name);
    }
    for (std::string& word : identifiersIn(item.declaration.text)) needed.insert(std::move(word));
    picked.push_back(std::move(item.declaration));
  }
  std::ranges::reverse(picked);
  for (PreludeDeclaration& declaration : picked) {
    declaration.text = replaceWords(declaration.text, [&](std::string_view word) {
      return std::string(renamed.contains(word) ? kRenamedPrefix : "").append(word);
    });
  }
  return picked;
}

}  // namespace fragstep
