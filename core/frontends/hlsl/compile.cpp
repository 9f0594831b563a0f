#include "core/frontends/hlsl/compile.h"

#include <memory>
#include <utility>
#include <vector>

#include "core/frontends/common/checking/call_graph.h"
#include "core/frontends/common/checking/entry_interface.h"
#include "core/frontends/common/macro_notes.h"
#include "core/frontends/hlsl/builtins/intrinsics.h"
#include "core/frontends/hlsl/builtins/objects.h"
#include "core/frontends/hlsl/parser/parser.h"
#include "core/frontends/hlsl/program/declarations.h"
#include "core/frontends/hlsl/program/entry_point.h"
#include "core/frontends/hlsl/symbols/listing.h"

namespace fragstep::hlsl {
namespace {

constexpr PreprocessorRules kPreprocessorRules{.title = "HLSL", .glMacros = false, .followsC = true};

// Those of Microsoft's dxc, which shaders test to tell HLSL from the C++ that shares their headers.
PreprocessorOptions withOwnMacros(const CompileRequest& request) {
  PreprocessorOptions options = request.preprocessor;
  const bool isVertex = request.stage == ir::Stage::Vertex;
  options.defines.insert(options.defines.begin(), {{"FRAGSTEP", "1"},
                                                   {"__HLSL_VERSION", request.hlsl2021 ? "2021" : "2018"},
                                                   {"__SHADER_STAGE_PIXEL", "0"},
                                                   {"__SHADER_STAGE_VERTEX", "1"},
                                                   {"__SHADER_TARGET_STAGE", isVertex ? "1" : "0"}});
  return options;
}

void readPragmas(std::span<const Pragma> pragmas, ParsedText& text) {
  for (const Pragma& pragma : pragmas) {
    const std::vector<std::string_view>& words = pragma.words;
    if (words.size() >= 3 && words[0] == "pack_matrix" && (words[2] == "row_major" || words[2] == "column_major")) {
      text.packings.emplace_back(pragma.nextToken, words[2] == "row_major" ? Packing::RowMajor : Packing::ColumnMajor);
    } else if (words.size() == 2 && (words[0] == "vertex" || words[0] == "fragment")) {
      text.tree.techniqueEntries.push_back({words[0] == "vertex" ? ir::Stage::Vertex : ir::Stage::Fragment, words[1]});
    }
  }
}

// A plain `sampler` holds a texture of its own only if `tex2D` or its like reads it, and its type must say so early.
void findLegacySamplers(Context& context, std::span<const Token> tokens) {
  for (std::size_t index = 0; index + 2 < tokens.size(); ++index) {
    const auto dimension = dimensionOfLegacySample(tokens[index].text);
    if (dimension && tokens[index + 1].text == "(" && isIntrinsic(tokens[index].text)) {
      context.legacySamplers.emplace(tokens[index + 2].text, *dimension);
    }
  }
}

void checkReachable(Context& context, ir::FunctionId entry) {
  std::vector<Overload> functions;
  for (const Space& space : context.declared.spaces) {
    for (const auto& named : space.functions)
      functions.insert(functions.end(), named.second.overloads.begin(), named.second.overloads.end());
  }
  checkCalls(context, functions, entry);
  std::vector<ir::FunctionId> roots;
  if (entry != ir::kNone) roots.push_back(entry);
  for (const CallSite& call : context.calls) {
    if (call.caller == ir::kNone) roots.push_back(call.callee);
  }
  reportRefusals(context, std::move(roots));
}

Declarations checkTokens(std::span<const Token> tokens, std::span<const Pragma> pragmas, const CompileRequest& request,
                         const std::shared_ptr<ParsedText>& text, CompileResult& result) {
  Context context{{.module = result.module,
                   .diagnostics = result.diagnostics,
                   .request = &request,
                   .recorder = request.preprocessor.recorder}};
  beginDirect3dModule(result.module, request);
  syntax::Parser(tokens, result.module.sources, result.diagnostics, text->tree, context.recorder != nullptr)
      .readShader();
  readPragmas(pragmas, *text);
  context.declared.text = text;
  context.declared.rules2021 = request.hlsl2021;
  context.damaged = text->tree.damaged;
  context.excusedNames = text->tree.skippedWords;
  findLegacySamplers(context, tokens);
  checkGlobals(context, text->tree.globals);
  noteEndOfText(context);
  const ir::FunctionId entry = findEntryPoint(context);
  checkReachable(context, entry);
  if (entry != ir::kNone && result.ok()) connectEntryPoint(context, entry);
  for (ir::Function& function : result.module.functions) {
    if (!context.readsQuad) endRunsAtDiscards(function.body);
  }
  return std::move(context.declared);
}

}  // namespace

CompileResult compileShader(const CompileRequest& request) {
  CompileResult result;
  ir::Module& module = result.module;
  module.stage = request.stage;
  module.version.number = request.hlsl2021 ? 2021 : 0;
  std::vector<FileId> files;
  for (const SourceFile& file : request.files) files.push_back(module.sources.add(file));
  const auto text = std::make_shared<ParsedText>();
  Preprocessed& preprocessed = text->preprocessed;
  preprocessed = preprocess(module.sources, files, withOwnMacros(request), kPreprocessorRules, result.diagnostics);
  const bool isEditing = request.preprocessor.recorder != nullptr;
  // After a failed directive, each use of a name that it would have defined would be another error.
  if (!result.ok() && !isEditing) return result;

  Declarations declared = checkTokens(preprocessed.tokens, preprocessed.pragmas, request, text, result);
  const auto checkAgain = [&](std::span<const Token> tokens, SourceSet sources) {
    CompileResult again{.module = {.sources = std::move(sources)}};
    checkTokens(tokens, preprocessed.pragmas, request, std::make_shared<ParsedText>(), again);
    return std::move(again.diagnostics);
  };
  if (!isEditing) addMacroNotes(preprocessed, module.sources, checkAgain, result.diagnostics);
  putInTextOrder(result.diagnostics);
  module.macros = std::move(preprocessed.macros);
  if (!result.ok()) return result;

  // Moving the sources keeps the addresses that the tree holds; the module, which may be copied, takes a copy.
  text->sources = std::move(module.sources);
  module.sources = text->sources;
  preprocessed.tokens = std::vector<Token>();
  module.declarations = std::make_shared<const Declarations>(std::move(declared));
  return result;
}

}  // namespace fragstep::hlsl
