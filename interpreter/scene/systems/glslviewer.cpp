#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <string>
#include <vector>

#include "core/source/characters.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "interpreter/scene/hosts/commented_uniforms.h"
#include "interpreter/scene/systems/host_readers.h"
#include "interpreter/scene/systems/player_steps.h"
#include "interpreter/scene/systems/text_lines.h"

namespace fragstep {
namespace {

// Each name is followed by the buffer's number.
struct ViewerBufferKind {
  std::string_view macro;
  std::string_view sampler;
  std::string_view pass;
};

// In the order in which they are drawn.
constexpr auto kViewerBufferKinds = std::to_array<ViewerBufferKind>({
    {"BUFFER_", "u_buffer", "Buffer "},
    {"DOUBLE_BUFFER_", "u_doubleBuffer", "Double buffer "},
});

// The numbers after `macro` in the conditions of the text, which glslViewer reads without the preprocessor.
std::set<unsigned> testedBufferNumbers(const ReaderInput& input, std::string_view macro) {
  std::set<unsigned> numbers;
  for (const TextLine& line : linesHolding(input.text, macro)) {
    std::string_view rest = trimmed(line.text.substr(0, line.text.find("//")));
    if (!dropPrefix(rest, "#") || !(trimmed(rest).starts_with("if") || trimmed(rest).starts_with("elif"))) continue;
    for (std::size_t at = rest.find(macro); at != std::string_view::npos; at = rest.find(macro, at + 1)) {
      const char* last = rest.data() + rest.size();
      unsigned number = 0;
      const auto [end, error] = std::from_chars(rest.data() + at + macro.size(), last, number);
      if (error != std::errc() || isWordByte(rest[at - 1]) || (end != last && isWordByte(*end))) continue;
      if (number >= limits::kViewerBuffers) {
        throw InputError(Place{input.source.name, line.number, 1},
                         fmt::format("{}{} is past the limit of {} buffers", macro, number, limits::kViewerBuffers));
      }
      numbers.insert(number);
    }
  }
  return numbers;
}

// A comment starts with a size, as in "512x256", or with a share of the picture's, as in "0.25". Else this is empty.
std::string sizeFormulaInComment(std::string_view comment) {
  if (comment.find_first_of("0123456789.") != 0) return "";
  const char* last = comment.data() + comment.size();
  double first = 0;
  const auto [end, error] =
      std::from_chars(comment.data(), comment.data() + comment.size(), first, std::chars_format::fixed);
  if (error != std::errc()) return "";
  unsigned height = 0;
  if (end != last && *end == 'x' && std::from_chars(end + 1, last, height).ec == std::errc())
    return fmt::format("floor({}), {}", first, height);
  return fmt::format("floor($WIDTH * {0}), floor($HEIGHT * {0})", first);
}

}  // namespace

std::optional<Scene> readViewerBuffers(const ReaderInput& input) {
  Scene scene;
  PassSystem& system = scene.system.emplace();
  for (const ViewerBufferKind& kind : kViewerBufferKinds) {
    if (input.text.find(kind.sampler) == std::string_view::npos) continue;
    const std::vector<CommentedUniform> uniforms = findCommentedUniforms(input.text);
    for (const unsigned number : testedBufferNumbers(input, kind.macro)) {
      const auto numbered = [&](std::string_view stem) { return fmt::format("{}{}", stem, number); };
      const std::string name = numbered(kind.pass);
      const std::string sampler = numbered(kind.sampler);
      scene.code.passes.push_back(
          {.name = name, .kind = PassKind::Buffer, .source = input.source, .defines = {{numbered(kind.macro), "1"}}});
      scene.inputs.targets[name].colour = {Encoding::Float32};
      scene.inputs.draws[name].clear.colour = Colour{};
      system.supplies.textures[sampler] = inputNamed(name, {.filter = Filter::Linear, .wrap = Wrap::Repeat});
      const auto declared = std::ranges::find(uniforms, sampler, &CommentedUniform::name);
      if (declared != uniforms.end()) system.draws[name].size = sizeFormulaInComment(declared->comment);
    }
  }
  if (scene.code.passes.empty()) return std::nullopt;
  scene.code.passes.push_back({.source = input.source});
  return scene;
}

}  // namespace fragstep
