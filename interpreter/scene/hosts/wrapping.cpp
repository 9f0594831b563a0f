#include "interpreter/scene/hosts/wrapping.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/source/characters.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/hosts/prelude.h"

namespace fragstep {
namespace {

bool hasInAndOut(Version version) { return version.number == 0 || version.number >= 130; }
bool hasPrecision(Version version) { return version.es || version.number >= 130; }

std::string_view channelType(ir::Dimension dimension) {
  if (dimension == ir::Dimension::Cube) return "samplerCube";
  return dimension == ir::Dimension::Three ? "sampler3D" : "sampler2D";
}

// Null for a shader that starts at a function without parameters, such as its own `main`.
const HostEntry* entryToCall(const Wrapping& wrapping, ir::Stage stage) {
  const Survey::Function* own = wrapping.survey.function(wrapping.entry.empty() ? "main" : wrapping.entry);
  if (wrapping.entry.empty() ? own != nullptr : own == nullptr || own->parameters == 0) return nullptr;
  const HostEntry* chosen = nullptr;
  for (const HostEntry& entry : wrapping.host.entries) {
    if (entry.stage != stage) continue;
    if (entry.forCubemap && wrapping.kind == PassKind::Cubemap) return &entry;
    if (entry.forCubemap || (chosen != nullptr && wrapping.survey.function(chosen->function) != nullptr)) continue;
    chosen = &entry;
  }
  return chosen;
}

std::string writePrelude(const Wrapping& wrapping, ir::Stage stage, Version version, std::string_view hostMain) {
  const bool forVertex = stage == ir::Stage::Vertex;
  const std::span<const std::string_view> preludes = forVertex ? wrapping.host.vertexPreludes : wrapping.host.preludes;
  std::string text;
  for (auto& [name, lines] : pickDeclarations(preludes, wrapping.survey, version, hostMain)) {
    if (!hasInAndOut(version) && lines.starts_with("in ")) lines.replace(0, 2, forVertex ? "attribute" : "varying");
    lines = replaceWords(lines, [&](std::string_view word) {
      return std::string(word != "HOST_COLOUR"                                ? word
                         : wrapping.survey.macros.contains("USE_COLOR_ALPHA") ? "vec4"
                                                                              : "vec3");
    });
    for (int channel = 0; wrapping.host.hasChannels && channel < kChannels; ++channel) {
      if (name != channelName(channel)) continue;
      lines = fmt::format("uniform {} {};\n", channelType(wrapping.channels[channel]), name);
    }
    text += lines;
  }
  text += wrapping.declarations;
  // A hidden file also waives the rules that a host's older shaders need not keep to.
  const bool bindsVersion =
      wrapping.host.dialect != nullptr && wrapping.host.dialect->binding && !wrapping.survey.hasVersionLine;
  if ((text.empty() && !bindsVersion) || !hasPrecision(version) || !wrapping.host.setsPrecision) return text;
  std::string precisions =
      "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp samplerCube;\n";
  if (version.number >= 130) precisions += "precision highp sampler3D;\n";
  return precisions + text;
}

std::string writeMain(const Wrapping& wrapping, const HostEntry& entry, Version version) {
  // Some pastes write gl_FragColor from mainImage, as the hosts that they were made for allow.
  const bool builtInOutput = !hasInAndOut(version) || wrapping.survey.mentions("gl_FragColor");
  // Ported shaders may define these names to stand for mainImage and its parameter.
  std::string text = "#undef main\n#undef gl_FragCoord\n";
  const std::string body = hostFileText(entry.mainFile);
  if (!builtInOutput && body.find("HOST_OUTPUT") != std::string::npos)
    text += fmt::format("out {}vec4 HOST_OUTPUT;\n", hasPrecision(version) ? "highp " : "");
  return replaceWords(text + body, [&](std::string_view word) -> std::string {
    if (word == "HOST_OUTPUT") return builtInOutput ? "gl_FragColor" : "fragstep_colour";
    if (word == "HOST_ENTRY") return wrapping.entry.empty() ? std::string(entry.function) : wrapping.entry;
    if (word == "highp" && !hasPrecision(version)) return "";
    if (dropPrefix(word, "HOST_DEFINES_")) return wrapping.survey.function(word) != nullptr ? "1" : "0";
    if (!dropPrefix(word, "HOST_PARAMETERS_")) return std::string(word);
    const Survey::Function* function = wrapping.survey.function(word);
    return std::to_string(function != nullptr ? function->parameters : 0);
  });
}

// The lines of `main` are the file's own, so that it is stepped like any function of the user's.
void putInsideMain(SourceFile& file) {
  file.findPart = [findBody = file.findPart](std::string_view text) {
    SourcePart body = findBody ? findBody(text) : SourcePart();
    if (!findBody) body.copy(text, 0, text.size());
    const std::size_t last = body.code().find_last_not_of(kBlankCharacters);
    const TextRange range = last == std::string::npos ? TextRange{} : body.rangeInFile(0, last + 1);
    SourcePart part;
    part.substitute("void main() {\n", range.begin, range.begin);
    part.append(body);
    part.substitute("\n}", range.end, range.end);
    part.flaws = body.flaws;
    return part;
  };
  file.setText(file.text);
}

}  // namespace

std::string channelName(int channel) { return fmt::format("iChannel{}", channel); }

CompileRequest wrapShader(CompileRequest request, const Wrapping& wrapping) {
  const Survey& survey = wrapping.survey;
  const Host& host = wrapping.host;
  if (host.takesBareStatements && survey.functions.empty()) {
    putInsideMain(request.files.back());
    Survey inMain = survey;
    inMain.globals.clear();
    inMain.functions["main"] = {"void"};
    return wrapShader(std::move(request), {host, inMain, wrapping.kind, wrapping.entry, {}, wrapping.declarations});
  }
  const HostEntry* entry = entryToCall(wrapping, request.stage);
  // A shader with its own `main` or gl_FragColor was ported from the host, and may not keep to the host's version.
  const bool isPort = entry == nullptr || survey.mentions("gl_FragColor");
  const bool keepsToHost = host.dialect != nullptr && (host.dialect->binding || !isPort);
  request.preprocessor.assumedVersion = keepsToHost ? host.dialect->version : Version{};
  const Version version = survey.hasVersionLine ? survey.version : request.preprocessor.assumedVersion;
  if (entry == nullptr && !wrapping.entry.empty()) request.entry = wrapping.entry;

  std::string hostMain = entry != nullptr ? writeMain(wrapping, *entry, version) : "";
  if (std::string prelude = writePrelude(wrapping, request.stage, version, hostMain); !prelude.empty()) {
    request.files.insert(request.files.begin(),
                         {.name = fmt::format("<{} prelude>", host.title), .text = std::move(prelude), .hidden = true});
  }
  // After an unclosed bracket, the parser should meet the end of the user's text and not ours.
  if (entry != nullptr && survey.balanced) {
    request.files.push_back(
        {.name = fmt::format("<{} main>", host.title), .text = std::move(hostMain), .hidden = true});
  }
  for (const std::string_view path : host.wrappers) {
    request.files.push_back({.name = fmt::format("<{}>", path), .text = hostFileText(path), .hidden = true});
  }
  return request;
}

CompileResult resultOfBadHeader(const SourceFile& shader, Problem problem) {
  const std::string& code = shader.code();
  std::size_t at = 0;
  for (int line = 1; line < problem.place.line && at < code.size(); ++at) line += code[at] == '\n' ? 1 : 0;
  for (int column = 1; column < problem.place.column && at < code.size(); ++column)
    at = static_cast<std::size_t>(nextCharacter(code, static_cast<int>(at)));
  CompileResult result;
  const FileId file = result.module.sources.add(shader);
  result.diagnostics.add(shader.spanOf(file, at, std::min(at + 1, code.size())), std::move(problem));
  return result;
}

}  // namespace fragstep
