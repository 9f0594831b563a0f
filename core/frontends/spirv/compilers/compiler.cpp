#include "core/frontends/spirv/compilers/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "core/support/error.h"
#include "core/system/paths.h"
#include "core/system/process.h"

namespace fragstep {
namespace {

struct KnownCompiler {
  std::string_view program;
  Compiler::Kind kind;
  Language language;
};

// In order of preference. glslang's HLSL front end is deprecated and knows less of the language.
constexpr auto kKnownCompilers = std::to_array<KnownCompiler>({
    {"dxc", Compiler::Kind::Dxc, Language::Hlsl},
    {"glslang", Compiler::Kind::Glslang, Language::Hlsl},
    {"glslangValidator", Compiler::Kind::Glslang, Language::Hlsl},
    {"slangc", Compiler::Kind::Slangc, Language::Hlsl},
    {"slangc", Compiler::Kind::Slangc, Language::Slang},
    {"naga", Compiler::Kind::Naga, Language::Wgsl},
});

std::string_view installAdvice(Language language) {
  if (language == Language::Slang) return "Slang needs slangc, which comes with Slang's releases and the Vulkan SDK";
  if (language == Language::Wgsl) return "SPIR-V is made from WGSL by naga; 'cargo install naga-cli' installs it";
  return "SPIR-V is made from HLSL by dxc (in the Vulkan SDK), glslang (Debian's glslang-tools) or slangc";
}

bool isWordCharacter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

std::string checkedIdentifier(const std::string& name, std::string_view what) {
  if (name.empty() || !std::ranges::all_of(name, isWordCharacter))
    throw InputError("", fmt::format("'{:.100}' cannot be the name of {}", name, what));
  return name;
}

}  // namespace

bool isCompilerFor(Language language, const std::string& named) {
  return std::ranges::any_of(kKnownCompilers, [&](const KnownCompiler& known) {
    return known.language == language && fileNameOf(named).find(known.program) != std::string::npos;
  });
}

Compiler findCompiler(Language language, const std::string& named) {
  const std::string fileName = fileNameOf(named);
  for (const KnownCompiler& known : kKnownCompilers) {
    if (known.language != language || (!named.empty() && fileName.find(known.program) == std::string::npos)) continue;
    if (const std::optional<std::string> path = findProgram(named.empty() ? std::string(known.program) : named))
      return {known.kind, *path};
    if (!named.empty()) throw InputError("", fmt::format("the compiler '{}' was not found, or cannot be run", named));
  }
  if (!named.empty()) {
    throw InputError("", fmt::format("'{}' is not the name of a compiler for {}: {}", named, nameOf(language),
                                     installAdvice(language)));
  }
  throw InputError({.kind = ProblemKind::MissingCompiler,
                    .message = fmt::format("no compiler was found: {}. Put it on PATH", installAdvice(language))});
}

std::vector<std::string> commandLineOf(const Compiler& compiler, const CompilerJob& job) {
  const std::string entry = job.entry.empty() ? "main" : checkedIdentifier(job.entry, "an entry point");
  std::vector<std::string> words{compiler.path};
  const auto add = [&](std::initializer_list<std::string> more) { words.insert(words.end(), more); };
  switch (compiler.kind) {
    case Compiler::Kind::Naga:
      // Otherwise naga turns the position over for Vulkan.
      if (job.forVertex) return {compiler.path, "-g", "--keep-coordinate-space", job.input, job.output};
      return {compiler.path, "-g", job.input, job.output};
    case Compiler::Kind::Glslang:
      add({"-V", job.linesOnly ? "-g" : "-gVS", "-D", "-S", job.forVertex ? "vert" : "frag", "-e", entry, "-Od", "-o",
           job.output, job.input});
      if (job.keepsSemantics) add({"-fhlsl_functionality1"});
      break;
    case Compiler::Kind::Dxc:
      add({"-spirv", "-T", job.forVertex ? "vs_6_0" : "ps_6_0", "-E", entry, "-O0", "-fspv-debug=vulkan-with-source",
           "-Fo", job.output, job.input});
      if (job.hlsl2021) add({"-HV", "2021"});
      break;
    case Compiler::Kind::Slangc:
      add({job.input, "-target", "spirv", "-g2", "-O0", "-fvk-use-entrypoint-name"});
      if (!job.entry.empty()) add({"-entry", entry, "-stage", job.forVertex ? "vertex" : "fragment"});
      add({"-o", job.output});
      break;
  }
  for (const std::string& folder : job.includeFolders) words.push_back("-I" + folder);
  for (const auto& [name, value] : job.defines)
    words.push_back(fmt::format("-D{}={}", checkedIdentifier(name, "a macro"), value));
  return words;
}

}  // namespace fragstep
