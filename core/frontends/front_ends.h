#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/frontends/common/front_end.h"

// The list of front ends, and the ways to choose among them.
namespace fragstep {

std::span<const std::unique_ptr<const FrontEnd>> frontEnds();
const FrontEnd& frontEndOf(Language language);
const LanguageTraits& traitsOf(Language language);

std::optional<Language> languageNamed(std::string_view lowerCaseName);
std::optional<Language> languageOfExtension(std::string_view fileName);
std::optional<Language> languageOfHost(std::string_view hostName);  // See LanguageTraits::ownHost.

inline constexpr std::size_t kSignatureBytes = 4;
// The language of a binary module whose first kSignatureBytes, or more, are `start`.
std::optional<Language> languageOfSignature(std::string_view start);

// For text: from the content where that is clear, and else from the file's name.
Language detectLanguage(const SourceFile& file, const Survey& survey);

// Whether a file that is opened by itself is a vertex shader: by its extension, or because its code only writes a
// position.
bool looksLikeVertexShader(std::string_view name, std::string_view text);

// How to highlight a file that is part of a program in `language`.
const Vocabulary& vocabularyOf(std::string_view fileName, Language language);

// These call the front end of the request's or the module's language.
CompileResult compile(const CompileRequest& request);
std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                          std::span<const ir::VariableId> visible, Diagnostics& diagnostics);

// Whether the program's name is that of an outside compiler for the language.
bool compilerSuits(Language language, const std::string& program);

// A CompileResult's `binary` as Graphviz DOT: the graph of each function that the entry point reaches, even where
// the flow is irreducible. Throws InputError.
std::string controlFlowGraphOfBinary(std::string_view binary, std::string_view entry);

}  // namespace fragstep
