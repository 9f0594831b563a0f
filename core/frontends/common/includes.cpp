#include "core/frontends/common/includes.h"

#include <fmt/format.h>

#include <utility>

#include "core/frontends/common/macros.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/paths.h"

namespace fragstep {
namespace {

std::string identityOf(const SourceFile& file) { return file.path.empty() ? "\n" + file.name : normalPath(file.path); }

}  // namespace

Includes::Includes(SourceSet& sources, const IncludeResolver& resolve) : sources_(sources), resolve_(resolve) {
  for (FileId id = 0; id < sources.size(); ++id) byPath_.emplace(identityOf(sources.file(id)), id);
}

FileId Includes::find(const std::string& name, bool angled, FileId includer, Span span) {
  const std::tuple request(includer, angled, name);
  if (const auto known = byRequest_.find(request); known != byRequest_.end()) return known->second;

  std::optional<SourceFile> file;
  try {
    if (resolve_) file = resolve_(name, angled, sources_.file(includer));
  } catch (const InputError& error) {
    throw PreprocessorStop{span, fmt::format("cannot include '{}': {}", name, error.what())};
  }
  if (!file)
    throw PreprocessorStop{span, fmt::format("cannot find the include '{}'", name), ProblemKind::MissingInclude};
  bytes_ += file->text.size();  // Even a file that is skipped has been read under this spelling.
  const auto [entry, isNew] = byPath_.try_emplace(identityOf(*file));
  if (isNew) {
    bytes_ -= file->text.size();
    entry->second = sources_.add(std::move(*file));
  }
  return byRequest_[request] = entry->second;
}

std::optional<FileId> Includes::open(const Lexeme& directive, const Lexemes& operand, std::size_t depth) {
  lastNamed_ = kNoFile;
  const Span span = operand.empty() ? directive.span : join(operand.front().span, operand.back().span);
  const bool angled = operand.size() > 2 && operand.front().is("<") && operand.back().is(">");
  const bool quoted = !operand.empty() && operand[0].kind == TokenKind::String &&
                      (operand.size() == 1 || (operand.size() == 2 && operand[1].is(";")));
  if (!angled && !quoted) throw PreprocessorStop{span, "expected \"file\" or <file> after #include"};
  const std::string delimited = angled ? spell(operand) : std::string(operand[0].text);
  const FileId file = find(delimited.substr(1, delimited.size() - 2), angled, directive.span.file, span);

  lastNamed_ = file;
  const bool skipped = once_.contains(file);
  if (!skipped) bytes_ += sources_.file(file).text.size();
  if (!skipped && depth > limits::kIncludeDepth) {
    throw PreprocessorStop{span, fmt::format("includes nest past the limit of {} levels; does a file include itself?",
                                             limits::kIncludeDepth)};
  }
  if (++count_ > limits::kIncludes) {
    throw PreprocessorStop{span, fmt::format("the shader is past the limit of {} includes", limits::kIncludes)};
  }
  if (bytes_ > limits::kIncludedBytes) {
    throw PreprocessorStop{
        span, fmt::format("included text is past the limit of {} MiB", limits::kIncludedBytes / limits::kMebibyte)};
  }
  return skipped ? std::nullopt : std::optional(file);
}

}  // namespace fragstep
