#include "interpreter/scene/hosts/wrapping.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace fragstep {
namespace {

// Shadertoy had these names before it moved to WebGL 2, and old pastes still use them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kOldTextureNames{{
    {"texture2D", "texture"},
    {"textureCube", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"textureCubeLod", "textureLod"},
    {"textureCubeLodEXT", "textureLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"textureCubeGradEXT", "textureGrad"},
}};

bool hasInAndOut(Version version) { return version.number == 0 || version.number >= 130; }
bool hasPrecision(Version version) { return version.es || version.number >= 130; }

std::string_view channelType(ir::Dimension dimension) {
  if (dimension == ir::Dimension::Cube) return "samplerCube";
  return dimension == ir::Dimension::Three ? "sampler3D" : "sampler2D";
}

class PreludeWriter {
 public:
  PreludeWriter(const Wrapping& wrapping, Version version)
      : wrapping_(wrapping),
        survey_(wrapping.survey),
        version_(version),
        wrapped_(!wrapping.calledFunction().empty()) {}

  std::string write() {
    for (const HostName& known : wrapping_.host.names) declare(known.name, known.declaration);
    if (wrapping_.host.kind == HostKind::Shadertoy) declareShadertoy();
    if (text_.empty() || !hasPrecision(version_) || wrapping_.host.kind == HostKind::Sksl) return text_;
    std::string precisions =
        "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp samplerCube;\n";
    if (version_.number >= 130) precisions += "precision highp sampler3D;\n";
    return precisions + text_;
  }

 private:
  void declare(std::string_view name, std::string_view pattern) {
    // A wrapped shader gets all of its host's names, so that watches can use them.
    const bool outdated = name.starts_with("iGlobal");
    const bool wanted = wrapped_ && !outdated ? !survey_.declaresGlobal(name) : survey_.lacks(name);
    if (pattern.empty() || !wanted) return;
    if (survey_.macros.contains(name) && !survey_.mentions(name)) return;
    std::string line(pattern);
    line.replace(line.find("{}"), 2, name);
    if (!hasInAndOut(version_) && line.starts_with("in ")) line.replace(0, 2, "varying");
    text_ += line + "\n";
  }

  void declareShadertoy() {
    for (int channel = 0; channel < kChannels; ++channel) {
      declare(channelName(channel), fmt::format("uniform {} {{}};", channelType(wrapping_.channels[channel])));
    }
    if (survey_.lacks("st_assert")) text_ += "void st_assert(bool holds) {}\nvoid st_assert(bool holds, int kind) {}\n";
    if (version_.number < 130) return;
    for (const auto& [old, current] : kOldTextureNames) {
      if (survey_.lacks(old) && !survey_.macros.contains(old)) text_ += fmt::format("#define {} {}\n", old, current);
    }
  }

  const Wrapping& wrapping_;
  const Survey& survey_;
  Version version_;
  bool wrapped_;
  std::string text_;
};

std::string callOfEffect(const Wrapping& wrapping, std::string_view output) {
  const Survey::Function* image = wrapping.survey.function("mainImage");
  std::string body = "vec2 fragstep_uv = vUv; ";
  if (wrapping.survey.function("mainUv") != nullptr) body += "mainUv(fragstep_uv); ";
  if (image == nullptr) return body + fmt::format("{} = texture2D(inputBuffer, fragstep_uv);", output);
  return body + fmt::format("mainImage(texture2D(inputBuffer, fragstep_uv), fragstep_uv, {}{});",
                            image->parameters > 3 ? "0.0, " : "", output);
}

std::string writeMain(const Wrapping& wrapping, Version version) {
  // Some pastes write gl_FragColor from mainImage, as the hosts that they were made for allow.
  const bool builtInOutput = !hasInAndOut(version) || wrapping.survey.mentions("gl_FragColor");
  const std::string_view output = builtInOutput ? "gl_FragColor" : "fragstep_colour";
  const std::string_view precision = hasPrecision(version) ? "highp " : "";
  const std::string function = wrapping.calledFunction();
  // Ported shaders may define these to stand for mainImage and its parameter.
  std::string text = "#undef main\n#undef gl_FragCoord\n";
  if (!builtInOutput) text += fmt::format("out {}vec4 {};\n", precision, output);

  std::string body = fmt::format("{}({}, gl_FragCoord.xy);", function, output);
  if (wrapping.host.kind == HostKind::Effect) {
    body = callOfEffect(wrapping, output);
  } else if (wrapping.kind == PassKind::Cubemap) {
    text += fmt::format("uniform {}mat3 {};\n", precision, kFaceUniform);
    body = fmt::format("{}({}, gl_FragCoord.xy, vec3(0.0), normalize({} * vec3(gl_FragCoord.xy, 1.0)));", function,
                       output, kFaceUniform);
  }
  return text + fmt::format("void main() {{\n  {} = vec4(0.0);\n  {}\n}}\n", output, body);
}

}  // namespace

std::string channelName(int channel) { return fmt::format("iChannel{}", channel); }

std::string Wrapping::calledFunction() const {
  if (host.kind != HostKind::Shadertoy && host.kind != HostKind::Effect) return {};
  if (!entry.empty()) {
    const Survey::Function* chosen = survey.function(entry);
    return chosen != nullptr && chosen->parameters > 0 ? entry : "";
  }
  if (survey.function("main") != nullptr) return {};
  if (host.kind == HostKind::Effect && survey.function("mainImage") == nullptr) return "mainUv";
  return kind == PassKind::Cubemap ? "mainCubemap" : "mainImage";
}

CompileRequest wrapShader(CompileRequest request, const Wrapping& wrapping) {
  const Survey& survey = wrapping.survey;
  const std::string function = wrapping.calledFunction();
  const bool onShadertoy = wrapping.host.kind == HostKind::Shadertoy;
  const bool strict = onShadertoy && !function.empty() && !survey.mentions("gl_FragColor");
  request.preprocessor.assumedVersion = strict ? kShadertoyVersion : Version{};
  const Version version = survey.hasVersionLine ? survey.version : request.preprocessor.assumedVersion;
  if (function.empty() && !wrapping.entry.empty()) request.entry = wrapping.entry;

  if (std::string prelude = PreludeWriter(wrapping, version).write(); !prelude.empty()) {
    request.files.insert(
        request.files.begin(),
        {.name = fmt::format("<{} prelude>", wrapping.host.title), .text = std::move(prelude), .hidden = true});
  }
  // After an unclosed bracket, the parser should meet the end of the user's text and not ours.
  if (!function.empty() && survey.balanced) {
    request.files.push_back(
        {.name = fmt::format("<{} main>", wrapping.host.title), .text = writeMain(wrapping, version), .hidden = true});
  }
  return request;
}

}  // namespace fragstep
