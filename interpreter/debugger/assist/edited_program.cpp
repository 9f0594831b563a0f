#include "interpreter/debugger/assist/edited_program.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/frontends/symbol_queries.h"
#include "interpreter/debugger/assist/host_symbols.h"
#include "interpreter/debugger/shown_program.h"

namespace fragstep {
namespace {

// An error such as an open comment hides the marks by which a host is told, and the shader then loses its prelude.
const CompiledStage& betterWrapped(const CompiledStage* newest, const CompiledStage* lastGood) {
  const auto hiddenFiles = [](const CompiledStage& stage) {
    return std::ranges::count_if(stage.request.files, &SourceFile::hidden);
  };
  return lastGood != nullptr && !newest->ok() && hiddenFiles(*newest) == 0 && hiddenFiles(*lastGood) > 0 ? *lastGood
                                                                                                         : *newest;
}

ShaderUnit unitOf(std::size_t pass, const CompiledStage* newest, const CompiledStage* lastGood,
                  const std::shared_ptr<const Overlay>& texts) {
  const CompiledStage& stage = betterWrapped(newest, lastGood);
  ShaderUnit unit{pass, stage.host, stage.request};
  if (const CompiledStage* good = newest->ok() ? newest : lastGood) unit.module = good->module;
  for (FileId id = 0; id < stage.module->sources.size(); ++id)
    unit.fileNames.push_back(stage.module->sources.file(id).name);
  replaceSources(unit.request, [texts](SourceFile& file) {
    if (const auto edited = texts->find(file.name); edited != texts->end()) file.setText(edited->second);
  });
  return unit;
}

}  // namespace

EditedProgram::EditedProgram(const ShownProgram& program, Overlay texts)
    : newest_(program.compiled()),
      lastGood_(program.player() ? program.player()->compiled() : nullptr),
      texts_(std::make_shared<const Overlay>(std::move(texts))) {}

std::vector<ShaderUnit> EditedProgram::units() const {
  std::vector<ShaderUnit> units;
  std::set<std::pair<const ir::Module*, const CompiledStage*>> seen;
  for (std::size_t index = 0; newest_ && index < newest_->passes.size(); ++index) {
    const bool comparable = lastGood_ && lastGood_->passes.size() == newest_->passes.size();
    const CompiledPass* good = comparable ? &lastGood_->passes[index] : nullptr;
    const CompiledPass& pass = newest_->passes[index];
    if (!seen.emplace(pass.module.get(), pass.vertex.get()).second) continue;
    if (pass.vertex)
      units.push_back(unitOf(index, pass.vertex.get(), good != nullptr ? good->vertex.get() : nullptr, texts_));
    units.push_back(unitOf(index, &pass, good, texts_));
  }
  std::erase_if(units, [](const ShaderUnit& unit) { return unit.request.files.empty(); });
  return units;
}

Suggestions EditedProgram::suggest(const std::string& file, std::string_view before) const {
  const std::vector<ShaderUnit> all = units();
  // Shared code is seen as the picture's own pass sees it. An error may have stopped a compile short of an include.
  for (const bool mustHaveRead : {true, false}) {
    for (const ShaderUnit& unit : std::views::reverse(all)) {
      if ((std::ranges::count(unit.fileNames, file) > 0) != mustHaveRead) continue;
      Suggestions found = suggestInShader(unit.request, file, before);
      if (found.site == Suggestions::Site::NoCode && !found.call && !mustHaveRead) continue;
      addHostSymbols(*unit.host, unit.request, found);
      return found;
    }
  }
  return {};
}

}  // namespace fragstep
