#include "app/dap/completion_requests.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "interpreter/debugger/assist/expression_scope.h"
#include "interpreter/debugger/assist/matching.h"

namespace fragstep::dap {
namespace {

const char* completionTypeOf(SymbolKind kind) {
  switch (kind) {
    case SymbolKind::Field: return "field";
    case SymbolKind::Function: return "function";
    case SymbolKind::Type: return "class";
    case SymbolKind::Constant:
    case SymbolKind::Macro: return "value";
    default: return "variable";
  }
}

}  // namespace

void answerCompletions(Request& request, const Debuggee& debuggee, const SourceMap& sources) {
  const JsonNode& arguments = request.arguments();
  SourceSet typed;
  const FileId file = typed.add({.text = arguments.at("text").string()});
  const std::string_view text = typed.file(file).text;
  const int line = numberIn(arguments, "line").value_or(sources.lineToClient(1));
  const std::optional<std::uint32_t> caret = sources.offsetIn(typed, file, line, numberOf(arguments.at("column")));
  const std::string_view before = text.substr(0, caret.value_or(text.size()));
  const std::size_t start = startOfLastWord(before);

  const std::optional<JsonNode> frame = arguments.find("frameId");
  const FrameId id = frame ? debuggee.frameOf(*frame) : FrameId{debuggee.session().cursor().lane(), 0};
  const Suggestions suggestions =
      ExpressionScope::ofFrame(debuggee.session(), id.lane, id.frame).suggest(before.substr(0, start));
  Json targets = Json::array();
  for (const SymbolInfo* info : matchNames(suggestions, before.substr(start))) {
    // Without "start", clients replace the word before the caret.
    Json target = {{"label", info->name}, {"type", completionTypeOf(info->kind)}};
    if (!info->declarations.empty()) target["detail"] = info->declarations.front();
    targets.push_back(std::move(target));
  }
  request.reply({{"targets", std::move(targets)}});
}

}  // namespace fragstep::dap
