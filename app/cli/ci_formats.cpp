#include "app/cli/ci_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "core/source/characters.h"
#include "core/system/folders.h"
#include "core/system/paths.h"

namespace fragstep {
namespace {

template <class Test>
std::string percentEncoded(std::string_view text, const Test& needsEscape) {
  std::string encoded;
  for (const char c : text)
    encoded += needsEscape(c) ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
  return encoded;
}

std::string repositoryPathOf(const std::string& file) {
  const std::string inside = isAbsolutePath(file) ? relativePath(workingFolder(), file) : normalPath(file);
  return inside.starts_with("../") ? normalPath(absolutePath(file)) : inside;
}

Json sarifLocationOf(const Place& place) {
  const std::string path = repositoryPathOf(place.file);
  const std::string uri = percentEncoded(path, [](char c) {
    return (c & 0x80) != 0 || (!isWordByte(c) && std::string_view("/.-~").find(c) == std::string_view::npos);
  });
  Json physical;
  physical["artifactLocation"]["uri"] = isAbsolutePath(path) ? "file://" + uri : uri;
  physical["region"]["startLine"] = std::max(place.line, 1);
  if (place.column > 0) physical["region"]["startColumn"] = place.column;
  return {{"physicalLocation", std::move(physical)}};
}

}  // namespace

Json sarifOf(std::span<const Annotation> annotations, bool succeeded) {
  std::vector<std::string> names;
  Json rules = Json::array();
  Json results = Json::array();
  for (const Annotation& annotation : annotations) {
    const auto index = std::ranges::find(names, annotation.rule) - names.begin();
    if (index == std::ssize(names)) {
      names.push_back(annotation.rule);
      Json rule{{"id", annotation.rule}};
      rule["shortDescription"]["text"] = annotation.rule == kCompileRule
                                             ? "A message from compiling a shader or binding its inputs"
                                             : fmt::format("The '{}' finding of fragstep scan", annotation.rule);
      rules.push_back(std::move(rule));
    }
    Json result{{"ruleId", annotation.rule}, {"ruleIndex", index}, {"level", std::string(nameOf(annotation.severity))}};
    result["message"]["text"] = annotation.message;
    if (!annotation.place.file.empty()) result["locations"].push_back(sarifLocationOf(annotation.place));
    results.push_back(std::move(result));
  }
  Json run;
  run["tool"]["driver"] = {{"name", "fragstep"}, {"version", FRAGSTEP_VERSION}, {"rules", std::move(rules)}};
  run["invocations"].push_back(Json{{"executionSuccessful", succeeded}});
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = std::move(results);
  Json log{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
           {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return log;
}

std::string githubCommandOf(const Annotation& annotation) {
  const auto escaped = [](std::string_view text, std::string_view marks) {
    return percentEncoded(text, [&](char c) { return marks.find(c) != std::string_view::npos; });
  };
  const Place& place = annotation.place;
  std::string properties;
  // The job's log shows only the message, so the place is said there too.
  std::string message = annotation.message;
  if (!place.file.empty()) {
    properties = fmt::format("file={},", escaped(repositoryPathOf(place.file), "%\r\n:,"));
    message.insert(0, Place{place.file, place.line, place.column}.text() + ": ");
  }
  if (place.line > 0) properties += fmt::format("line={},", place.line);
  if (place.column > 0) properties += fmt::format("col={},", place.column);
  return fmt::format("::{} {}title=fragstep {}::{}\n",
                     annotation.severity == Severity::Note ? "notice" : nameOf(annotation.severity), properties,
                     annotation.rule, escaped(message, "%\r\n"));
}

}  // namespace fragstep
