#include "interpreter/scene/compile/part_finders.h"

#include <fmt/format.h>

#include <functional>
#include <string_view>
#include <vector>

#include "core/support/error.h"
#include "interpreter/scene/embedded/embedded_scene.h"
#include "interpreter/scene/systems/mpv/mpv.h"

namespace fragstep {
namespace {

struct PartKind {
  std::string_view name;
  // May throw InputError, where the text has no such part.
  std::function<SourcePart(std::string_view text, std::string_view argument, const CompileOptions& options)> cut;
};

}  // namespace

PartFinder partFinderOf(const SceneSource& source, const CompileOptions& options) {
  std::vector<PartKind> kinds{{"mpv", cutMpvHook}};
  const auto cutString = [source](std::string_view text, std::string_view /*name*/, const CompileOptions& given) {
    return cutShaderString(source, text, given);
  };
  for (const ProgramLanguageInfo& row : kProgramLanguages) kinds.push_back({row.name, cutString});
  for (const PartKind& kind : kinds) {
    if (!source.part.starts_with(fmt::format("{}:", kind.name))) continue;
    return [cut = kind.cut, argument = source.part.substr(kind.name.size() + 1), options](std::string_view text) {
      try {
        return cut(text, argument, options);
      } catch (const InputError& error) {
        SourcePart missing;
        missing.flaws.push_back({std::nullopt, error.problem()});
        return missing;
      }
    };
  }
  throw InputError(source.name, fmt::format("'{:.80}' names no part of a file", source.part));
}

}  // namespace fragstep
