#include "interpreter/scene/scene_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "core/support/error.h"

namespace fragstep {
namespace {

std::string lettersOf(std::string_view name) {
  std::string letters;
  for (const unsigned char byte : name) {
    if (std::isalnum(byte) != 0 || byte > 127) letters += static_cast<char>(std::tolower(byte));
  }
  return letters;
}

template <class Source, class Code>
std::vector<Source*> listSources(Code& code) {
  std::vector<Source*> sources;
  for (auto& pass : code.passes) {
    if (pass.source != noFragmentShader()) sources.push_back(&pass.source);
    if (pass.vertex && pass.vertex->source) sources.push_back(&*pass.vertex->source);
  }
  if (code.common) sources.push_back(&*code.common);
  return sources;
}

}  // namespace

const SceneSource& noFragmentShader() {
  static const SceneSource kSource{.name = "(depths only)",
                                   .text = "// This draw has no fragment shader.\nvoid main() {}\n"};
  return kSource;
}

bool isSupplied(const SceneSource& source) {
  return source.text && source.container.empty() && source.name.starts_with('<') && source.name.ends_with('>');
}

bool hasVertexStage(const SceneCode& code) {
  return std::ranges::any_of(code.passes, [](const Pass& pass) { return pass.vertex.has_value(); });
}

std::vector<const SceneSource*> sourcesOf(const SceneCode& code) { return listSources<const SceneSource>(code); }
std::vector<SceneSource*> sourcesOf(SceneCode& code) { return listSources<SceneSource>(code); }

std::optional<std::size_t> findPass(const SceneCode& code, std::string_view name) {
  if (code.passes.empty()) return std::nullopt;
  if (name.empty()) return code.passes.size() - 1;
  for (std::size_t index = 0; index < code.passes.size(); ++index) {
    if (code.passes[index].name == name) return index;
  }
  const std::string wanted = lettersOf(name);
  for (const std::string& spelling :
       {wanted, "buffer" + wanted, "buffer" + wanted.substr(wanted.starts_with("buf") ? 3 : 0)}) {
    for (std::size_t index = 0; index < code.passes.size(); ++index) {
      if (lettersOf(code.passes[index].name) == spelling) return index;
    }
  }
  return std::nullopt;
}

std::size_t passIndex(const SceneCode& code, std::string_view name) {
  if (const std::optional<std::size_t> index = findPass(code, name)) return *index;
  std::vector<std::string_view> names;
  names.reserve(code.passes.size());
  for (const Pass& pass : code.passes) names.emplace_back(pass.name);
  throw InputError("", fmt::format("there is no pass '{}'; the passes are: {}", name, fmt::join(names, ", ")));
}

bool isInlineSource(const SceneCode& code, std::string_view name) {
  const auto hasMadeVertex = [](const Pass& pass) { return pass.vertex && !pass.vertex->source; };
  if (name.ends_with(kMadeVertexName) && name.find('/') == std::string_view::npos &&
      std::ranges::any_of(code.passes, hasMadeVertex))
    return true;
  return std::ranges::any_of(sourcesOf(code),
                             [&](const SceneSource* source) { return source->text && source->name == name; });
}

}  // namespace fragstep
