#include "interpreter/debugger/assist/host_symbols.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/symbol_queries.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/hosts/prelude.h"

namespace fragstep {
namespace {

constexpr auto kHostValueHelp = std::to_array<std::pair<HostValue, std::string_view>>({
    {HostValue::Size, "the picture's size in pixels"},
    {HostValue::SizeAndTexel, "the picture's size in pixels, then the size of a pixel"},
    {HostValue::SizeAndOffset, "the picture's size in pixels, then its offset"},
    {HostValue::SizeAndFlip, "the picture's size in pixels, then the direction of y"},
    {HostValue::OffsetAndSize, "the picture's offset, then its size in pixels"},
    {HostValue::Texel, "the size of a pixel, where the picture runs from 0 to 1"},
    {HostValue::TexelCentres, "the centres of the first and the last pixel, from 0 to 1"},
    {HostValue::Aspect, "the picture's width over its height"},
    {HostValue::Time, "the time in seconds"},
    {HostValue::TimeDelta, "the seconds since the previous frame"},
    {HostValue::TimeSinceLastFrame, "the seconds since the previous frame"},
    {HostValue::Date, "the year, the month, the day and the seconds since midnight"},
    {HostValue::Cursor, "a cursor's left edge, top edge, width and height in pixels"},
    {HostValue::CursorTime, "the time at which the cursor last moved"},
    {HostValue::Palette, "the terminal's 256 colours"},
    {HostValue::Frame, "the frame's number"},
    {HostValue::FrameRate, "the frames in a second"},
    {HostValue::Mouse, "the mouse's place in pixels"},
    {HostValue::UnitMouse, "the mouse's place, from 0 to 1"},
    {HostValue::ChannelTimes, "each channel's time in seconds"},
    {HostValue::ChannelSizes, "each channel's size in texels"},
    {HostValue::LastFrame, "the previous frame's picture"},
    {HostValue::Filtered, "the picture that is being filtered"},
});

// A shader is given only the declarations that it uses, so this asks for those of a shader that uses every word.
std::vector<Definition> wholePrelude(const Host& host, const CompileRequest& request) {
  const auto preludes = request.stage == ir::Stage::Vertex ? host.vertexPreludes : host.preludes;
  Survey survey;
  for (const std::string_view path : preludes) {
    replaceWords(hostFileText(path), [&](std::string_view word) { return *survey.mentioned.emplace(word).first; });
  }
  SourceFile file{.name = "prelude", .hidden = true};
  for (const PreludeDeclaration& one : pickDeclarations(preludes, survey, request.preprocessor.assumedVersion, "")) {
    file.text += one.text;
  }
  return indexShader({.language = request.language, .stage = request.stage, .files = {file}}).definitions;
}

}  // namespace

std::string helpOfHostUniform(const Host& host, std::string_view name) {
  const HostValue value = hostUniformOf(host, name).value;
  if (value == HostValue::None) return "";
  const auto help = std::ranges::find_if(kHostValueHelp, [&](const auto& row) { return row.first == value; });
  return help == kHostValueHelp.end() ? "Set by the host." : fmt::format("Set by the host: {}.", help->second);
}

void addHostSymbols(const Host& host, const CompileRequest& request, Suggestions& suggestions) {
  std::vector<SymbolInfo>& names = suggestions.names;
  const auto add = [&](SymbolInfo info) {
    const bool known = std::ranges::find(names, info.name, &SymbolInfo::name) != names.end();
    if (!known && !info.name.starts_with("fragstep_")) names.push_back(std::move(info));
  };
  if (suggestions.site == Suggestions::Site::NewUniform && host.wrappers.empty()) {
    for (const HostUniform& uniform : host.uniforms) add({SymbolKind::Uniform, std::string(uniform.name)});
  } else if (suggestions.site == Suggestions::Site::Name && host.wrappers.empty()) {
    for (const Definition& definition : wholePrelude(host, request)) {
      if (definition.global) add(definition);
    }
  }
  for (SymbolInfo& info : names) {
    if (info.kind == SymbolKind::Uniform && info.help.empty()) info.help = helpOfHostUniform(host, info.name);
  }
}

}  // namespace fragstep
