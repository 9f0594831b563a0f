#include "core/frontends/spirv/debug/source_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>

#include "core/frontends/spirv/debug/operands.h"
#include "core/source/encoding.h"
#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

constexpr std::size_t kMostLineDirectives = 256;
constexpr std::size_t kLongestIndent = 1024;

// For SPIR-V 1.0, glslang notes its options in front of the text.
std::string_view withoutPreamble(std::string_view text) {
  constexpr std::string_view kEnd = "\n#line 1\n";
  const std::size_t end = text.starts_with("// OpModuleProcessed") ? text.find(kEnd) : std::string_view::npos;
  return end == std::string_view::npos ? text : text.substr(end + kEnd.size());
}

}  // namespace

Span withoutIndent(const SourceSet& sources, Span line) {
  const std::size_t indent = sources.text(line).substr(0, kLongestIndent).find_first_not_of(" \t");
  if (indent != std::string_view::npos) line.begin += static_cast<std::uint32_t>(indent);
  return line;
}

SourceFiles::SourceFiles(const Layout& layout, const SourceFinder& finder, SourceSet& sources)
    : layout_(layout), finder_(finder), sources_(sources) {
  std::string* open = nullptr;
  std::size_t total = 0;
  for (const Instruction& instruction : layout.globals()) {
    const DebugInstruction debug(layout, &instruction);
    std::string text;
    Id name = 0;
    if (debug.op == DebugOp::Source) {
      name = nameOfSource_[debug.id] = debug[0];
      text = layout.string(debug[1]);
    } else if (instruction.op == Op::OpSource && instruction.operands.size() > 3) {
      name = instruction.at(2);
      text = instruction.text(3);
    } else if (debug.op == DebugOp::SourceContinued) {
      text = layout.string(debug[0]);
    } else if (instruction.op == Op::OpSourceContinued) {
      text = instruction.text(0);
    }
    if (name != 0) {
      const std::string key = layout.string(name);
      total += key.size();
      std::string& embedded = files_[key].embedded;
      open = embedded.empty() ? &embedded : nullptr;
    }
    total += text.size();
    if (total > limits::kSourceBytes) {
      instruction.fail(
          fmt::format("the source text is past the limit of {} MiB", limits::kSourceBytes / limits::kMebibyte));
    }
    if (open != nullptr) *open += text;
  }
}

void SourceFiles::load(const std::string& name, File& file) {
  file.loaded = true;
  const std::string text = decodeText(withoutPreamble(file.embedded)).text;
  std::optional<SourceFile> found = finder_ ? finder_(name, text) : std::nullopt;
  if (!found && text.empty()) return;
  if (!found) found = SourceFile{.name = name.empty() ? "source" : printableName(name), .text = text};
  // A compiler may spell one file's path in several ways.
  for (FileId id = 0; id < sources_.size() && !found->path.empty(); ++id) {
    if (sources_.file(id).path == found->path) file.id = id;
  }
  if (file.id == kNoFile) file.id = sources_.add(std::move(*found));

  for (int line = 1; line <= sources_.lineCount(file.id) && file.directives.size() < kMostLineDirectives; ++line) {
    std::string_view rest = sources_.text(withoutIndent(sources_, sources_.lineSpan(file.id, line)));
    if (!rest.starts_with("#line ")) continue;
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', 5), rest.size()));
    Word reported = 0;
    if (std::from_chars(rest.data(), rest.data() + rest.size(), reported).ec == std::errc{})
      file.directives.push_back({line + 1, reported});
  }
}

Span SourceFiles::line(Id file, Word number) {
  File*& known = byId_[file];
  if (known == nullptr) {
    const auto source = nameOfSource_.find(file);
    const std::string name = layout_.string(source == nameOfSource_.end() ? file : source->second);
    known = &files_[name];
    if (!known->loaded) load(name, *known);
  }
  if (known->id == kNoFile || number == 0) return {};
  std::int64_t physical = number;
  std::int64_t end = sources_.lineCount(known->id);
  for (const LineDirective& directive : std::views::reverse(known->directives)) {
    const std::int64_t candidate = std::int64_t{number} - directive.reported + directive.physical;
    if (candidate >= directive.physical && candidate <= end) {
      physical = candidate;
      break;
    }
    end = directive.physical - 2;
  }
  return physical > end ? Span{} : withoutIndent(sources_, sources_.lineSpan(known->id, static_cast<int>(physical)));
}

}  // namespace fragstep::spirv
