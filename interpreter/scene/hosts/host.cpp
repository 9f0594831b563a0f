#include "interpreter/scene/hosts/host.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/frontends/common/survey.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

bool hasAnyGlobal(const Survey& survey, std::span<const std::string_view> names) {
  return std::ranges::any_of(names,
                             [&](std::string_view name) { return survey.declaresGlobal(name) || survey.lacks(name); });
}

bool hasEntry(const Survey& survey, const HostEntry& entry) {
  if (entry.forCubemap) return false;
  const Survey::Function* function = survey.function(entry.function);
  if (function == nullptr) return entry.leastParameters == 0 && survey.macros.contains(entry.function);
  const auto isUsed = [&](std::string_view word) { return survey.mentions(word); };
  return function->parameters >= entry.leastParameters &&
         (entry.words.empty() || std::ranges::any_of(entry.words, isUsed));
}

// Hosts may share a function's name, so the entry that asks for the most parameters wins.
const Host* hostByEntry(const Survey& survey) {
  const Host* best = nullptr;
  int mostParameters = -1;
  for (const Host& host : allHosts()) {
    if (host.isToldBy != nullptr) continue;
    for (const HostEntry& entry : host.entries) {
      if (entry.leastParameters <= mostParameters || !hasEntry(survey, entry)) continue;
      best = &host;
      mostParameters = entry.leastParameters;
    }
  }
  return best;
}

const HostUniform* ownUniformOf(const Host& host, std::string_view name) {
  const auto found = std::ranges::find(host.uniforms, name, &HostUniform::name);
  return found == host.uniforms.end() ? nullptr : &*found;
}

}  // namespace

const Host& hostNamed(std::string_view name) {
  for (const Host& host : recordedHosts()) {
    if (host.name == name) return host;
  }
  std::vector<std::string_view> names;
  for (const Host& host : allHosts()) {
    if (sameIgnoringCase(host.name, name)) return host;
    names.push_back(host.name);
  }
  throw InputError("", fmt::format("there is no host '{:.80}'; the hosts are: {}", name, fmt::join(names, ", ")));
}

const Host* hostToldBy(std::string_view text, const Survey& survey) {
  for (const Host& host : allHosts()) {
    if (host.isToldBy != nullptr && host.isToldBy(text, survey)) return &host;
  }
  return nullptr;
}

const Host& detectHost(const Survey& survey) {
  if (const Host* host = survey.function("main") == nullptr ? hostByEntry(survey) : nullptr) return *host;
  for (const Host& host : allHosts()) {
    if (host.versionless && survey.hasVersionLine) continue;
    const auto isLacked = [&](std::string_view mark) { return survey.lacks(mark); };
    if (hasAnyGlobal(survey, host.marks) || std::ranges::any_of(host.undeclaredMarks, isLacked)) return host;
  }
  return hostNamed("plain");
}

const Host* variantOfHost(const Host& host, const Survey& survey) {
  for (const Host& other : allHosts()) {
    if (other.variant != nullptr && other.variant->of == host.name && other.variant->mayFit(survey)) return &other;
  }
  return nullptr;
}

bool hasAnotherEntry(const Survey& survey) {
  return survey.function("main") != nullptr || survey.function("mainImage") != nullptr ||
         survey.mentions("shader_type");
}

const Host* detectVertexHost(const Survey& survey) {
  const auto isLacked = [&](std::string_view mark) { return survey.lacks(mark); };
  for (const Host& host : allHosts()) {
    if (!(host.versionless && survey.hasVersionLine) && std::ranges::any_of(host.vertexMarks, isLacked)) return &host;
  }
  return nullptr;
}

bool vRunsDown(const Host& host, const Survey& survey) {
  return host.vRunsDown || hasAnyGlobal(survey, host.vRunsDownMarks);
}

const HostDialect* guessDialect(std::span<const SourceFile> files) {
  for (const Host& host : allHosts()) {
    if (host.dialect == nullptr || host.entries.empty() || host.isToldBy != nullptr) continue;
    const auto spellsEntry = [&](const SourceFile& file) {
      return file.code().find(host.entries.front().function) != std::string::npos;
    };
    if (std::ranges::any_of(files, spellsEntry)) return host.dialect;
  }
  return nullptr;
}

std::vector<HostMacro> meshMacrosIn(std::span<const SourceFile> files) {
  std::vector<HostMacro> macros;
  for (const Host& host : allHosts()) {
    for (const HostMacro& macro : host.meshMacros) {
      const auto spellsMacro = [&](const SourceFile& file) {
        return file.code().find(macro.name) != std::string::npos;
      };
      if (std::ranges::any_of(files, spellsMacro)) macros.push_back(macro);
    }
  }
  return macros;
}

HostUniform hostUniformOf(const Host& host, std::string_view name) {
  if (name == kSizeUniform) return {kSizeUniform, HostValue::Size};
  dropPrefix(name, kRenamedPrefix);
  const HostUniform* uniform = ownUniformOf(host, name);
  for (const Host& other : allHosts()) {
    if (uniform == nullptr && host.borrowsUniforms && other.lendsUniforms) uniform = ownUniformOf(other, name);
  }
  return uniform != nullptr ? *uniform : HostUniform{};
}

}  // namespace fragstep
