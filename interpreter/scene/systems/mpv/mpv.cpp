#include "interpreter/scene/systems/mpv/mpv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/support/spelling.h"
#include "interpreter/scene/systems/mpv/textures.h"
#include "interpreter/scene/systems/player_steps.h"
#include "interpreter/scene/systems/system_limits.h"
#include "interpreter/scene/systems/system_plan.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace mpv {
namespace {

constexpr auto kHookPoints = std::to_array<std::string_view>(
    {"RGB", "LUMA", "CHROMA", "ALPHA", "XYZ", "CHROMA_SCALED", "ALPHA_SCALED", "NATIVE", "MAINPRESUB", "MAIN", "LINEAR",
     "SIGMOID", "PREKERNEL", "POSTKERNEL", "SCALED", "OUTPUT"});
constexpr SamplerOptions kBilinear{.filter = Filter::Linear, .wrap = Wrap::Clamp};

// A picture on its way through the player.
struct Image {
  std::string name;  // Of the last pass that may draw it, or of the input.
  int components = 3;
  std::array<std::string, 2> offset{"0", "0"};  // Formulas: how many texels the hooks have moved it by.
};

// Follows a picture through mpv's renderer, and adds a pass wherever a hook or the player itself draws.
class ChainBuilder {
 public:
  ChainBuilder(const SceneSource& source, const Blocks& blocks, Scene& scene)
      : source_(source), blocks_(blocks), scene_(scene), system_(*scene.system) {}

  void build() {
    Image image = uses("LUMA") || uses("CHROMA") || uses("CHROMA_SCALED") ? fromPlanes() : fromRgb();
    image = runHooks("MAIN", runHooks("MAINPRESUB", image));
    const bool sigmoid = uses("SIGMOID");
    const bool linear = sigmoid || uses("LINEAR");
    if (linear) image = runHooks("LINEAR", step("Linear light", "to_linear", image));
    if (sigmoid) image = runHooks("SIGMOID", step("Sigmoid", "to_sigmoid", image));
    image = runHooks("POSTKERNEL", scaled(runHooks("PREKERNEL", image)));
    if (sigmoid) image = step("From sigmoid", "from_sigmoid", image);
    image = runHooks("SCALED", image);
    if (linear) image = step("From linear light", "from_linear", image);
    system_.result = runHooks("OUTPUT", image).name;
    for (std::size_t index = 0; index < blocks_.hooks.size(); ++index) {
      const Command& point = *blocks_.hooks[index].find("HOOK");
      if (!placed_.contains(index))
        warn(point, fmt::format("this hook never runs, as the input has no {} plane", point.value));
    }
  }

 private:
  void warn(const Command& command, std::string message) {
    const Problem warning{
        .severity = Severity::Warning, .place = {blocks_.file, command.line.number, 1}, .message = std::move(message)};
    if (std::ranges::count(scene_.notes, warning) == 0) scene_.notes.push_back(warning);
  }

  bool uses(std::string_view point) const {
    return std::ranges::any_of(blocks_.hooks, [&](const Block& hook) {
      return std::ranges::any_of(hook.commands, [&](const Command& command) {
        return (command.word == "HOOK" || command.word == "BIND") && command.value == point;
      });
    });
  }

  Image step(std::string_view name, std::string_view file, Image image, const std::string& size = "") {
    image.name = addPlayerStep(scene_, name, file, inputNamed(image.name, kBilinear),
                               size.empty() ? sizeFormulaOf(image.name) : size);
    scene_.inputs.targets[image.name].colour = {Encoding::Float16, image.components};
    drawn_ = {"1"};
    return image;
  }

  Image fromRgb() { return runHooks("NATIVE", runHooks("RGB", {std::string(kInputPicture)})); }

  // As a video is: luma, and chroma at half its size.
  Image fromPlanes() {
    const std::string input(kInputPicture);
    saved_["LUMA"] = step("Luma plane", "luma_plane", {input, 1});
    saved_["CHROMA"] = step("Chroma plane", "chroma_plane", {input, 2},
                            fmt::format("ceil(width('{0}') / 2), ceil(height('{0}') / 2)", input));
    const Image luma = runHooks("LUMA", saved_["LUMA"]);
    Image chroma = runHooks("CHROMA", saved_["CHROMA"]);
    // The chroma's own offset is undone, and it is given the luma's, which the last scaler undoes for both.
    const std::string shift = fmt::format(
        "({}) / width('{}') - ({}) / width('{}'), ({}) / height('{}') - ({}) / height('{}')", chroma.offset[0],
        chroma.name, luma.offset[0], luma.name, chroma.offset[1], chroma.name, luma.offset[1], luma.name);
    chroma = step("Chroma scaled", "scale", {chroma.name, 2}, sizeFormulaOf(luma.name));
    system_.draws[chroma.name].supplies.uniforms["shift"] = shift;
    chroma = runHooks("CHROMA_SCALED", chroma);
    const Image merged = step("Planes merged", "merge_planes", {luma.name, 3, luma.offset});
    system_.draws[merged.name].supplies.textures["chroma"] = inputNamed(chroma.name, kBilinear);
    return step("To RGB", "to_rgb", runHooks("NATIVE", merged));
  }

  Image scaled(const Image& image) {
    const std::string needed =
        fmt::format("width('{0}') != $WIDTH || height('{0}') != $HEIGHT || {1} != 0 || {2} != 0 || !({3})", image.name,
                    image.offset[0], image.offset[1], fmt::join(drawn_, " || "));
    const Image result = step("Scaled", "scale", {image.name, image.components}, "$WIDTH, $HEIGHT");
    SystemDraw& draw = system_.draws[result.name];
    draw.when = needed;
    draw.otherwise = image.name;
    draw.supplies.uniforms["shift"] =
        fmt::format("({1}) / width('{0}'), ({2}) / height('{0}')", image.name, image.offset[0], image.offset[1]);
    return result;
  }

  Image runHooks(const std::string& point, Image image) {
    saved_[point] = std::move(image);
    for (std::size_t index = 0; index < blocks_.hooks.size(); ++index) {
      const std::vector<Command> points = blocks_.hooks[index].all("HOOK");
      if (std::ranges::count(points, point, &Command::value) > 0) addHook(index, point);
    }
    return saved_[point];
  }

  // The pass or picture that a hook means by `name`. Empty if there is none yet.
  std::string savedAs(std::string_view name, const std::string& point) const {
    const auto found = saved_.find(name == "HOOKED" ? point : std::string(name));
    return found == saved_.end() ? "" : found->second.name;
  }

  // `needs` gains what must exist for the term to have a value.
  std::string formulaOfTerm(std::string_view word, const Command& command, const std::string& point,
                            std::vector<std::string>& needs) const {
    if (const std::optional<double> number = readNumber(word); number && std::isfinite(*number))
      return fmt::format("({})", *number);
    for (const Parameter& parameter : blocks_.parameters) {
      if (parameter.described.name == word) return fmt::format("${}", word);
      const auto choice = std::ranges::find(parameter.described.choices, word, &ShaderParameter::Choice::label);
      if (choice != parameter.described.choices.end()) return fmt::format("{}", choice->value);
    }
    const std::size_t dot = word.rfind('.');
    const std::string_view side = dot == std::string_view::npos ? "" : word.substr(dot + 1);
    const bool across = side == "w" || side == "width";
    if (!across && side != "h" && side != "height") {
      blocks_.fail(command, fmt::format("'{:.80}' is no number, operator, parameter or size such as HOOKED.w", word));
    }
    const std::string_view texture = word.substr(0, dot);
    if (texture == "OUTPUT") return across ? "$WIDTH" : "$HEIGHT";
    const std::string name = savedAs(texture == "NATIVE_CROPPED" ? croppedPoint(point) : texture, point);
    needs.push_back(name.empty() ? "0" : fmt::format("has('{}')", name));
    return name.empty() ? "1" : fmt::format("{}('{}')", across ? "width" : "height", name);
  }

  // The input, as far as hooks have enlarged it.
  std::string_view croppedPoint(const std::string& point) const {
    return saved_.contains("MAIN") ? "MAIN" : (saved_.contains("LUMA") && point != "NATIVE" ? "LUMA" : "HOOKED");
  }

  // mpv writes an expression in reverse Polish notation.
  std::string formulaOf(const Command& command, const std::string& point, std::vector<std::string>& needs) const {
    std::vector<std::string> stack;
    std::size_t words = 0;
    for (std::string_view rest = command.value; !rest.empty();) {
      if (++words > limits::kHookExpressionWords)
        blocks_.fail(command, fmt::format("more words than the limit of {}", limits::kHookExpressionWords));
      const std::string_view word = takeWord(rest);
      const bool isOperator = word.size() == 1 && std::string_view("+-*/%<>=!").find(word) != std::string_view::npos;
      if (!isOperator) {
        stack.push_back(formulaOfTerm(word, command, point, needs));
        continue;
      }
      if (stack.size() < (word == "!" ? 1U : 2U))
        blocks_.fail(command, fmt::format("'{}' lacks a value before it", word));
      const std::string right = std::move(stack.back());
      if (word != "!") stack.pop_back();
      stack.back() =
          word == "!" ? "!" + right : fmt::format("({} {} {})", stack.back(), word == "=" ? "==" : word, right);
    }
    if (stack.size() != 1)
      blocks_.fail(command, fmt::format("the expression leaves {} values, and must leave one", stack.size()));
    return stack.front();
  }

  void bind(const Block& hook, const std::string& point, Supplies& supplies, std::vector<std::string>& needs) {
    for (const Command& command : hook.all("BIND")) {
      if (blocks_.textureNamed(command.value) != nullptr) continue;
      const std::string name = savedAs(command.value, point);
      needs.push_back(name.empty() ? "0" : fmt::format("has('{}')", name));
      if (name.empty()) {
        warn(command,
             fmt::format("this hook is skipped at {}, as nothing has saved '{:.80}' by then", point, command.value));
        continue;
      }
      const std::string sampler = fmt::format("{}_raw", command.value);
      supplies.textures[sampler] = inputNamed(name, kBilinear);
      supplies.uniforms[fmt::format("{}_size", command.value)] = sizeFormulaOf(sampler);
      supplies.uniforms[fmt::format("{}_pt", command.value)] =
          fmt::format("1 / width('{0}'), 1 / height('{0}')", sampler);
    }
  }

  int componentsOf(const Block& hook, const Image& hooked) const {
    const Command* command = hook.find("COMPONENTS");
    if (command == nullptr) return hooked.components;
    const std::optional<std::int64_t> count = readWholeNumber(command->value, 0, 4);
    if (!count) blocks_.fail(*command, "expected a number of components from 1 to 4");
    return *count == 0 ? hooked.components : static_cast<int>(*count);
  }

  // The offset of `hooked` once the pass has replaced it. A skipped pass has the size of `hooked`, and adds nothing.
  std::array<std::string, 2> offsetAfter(const Block& hook, const Image& hooked, const std::string& pass) const {
    const Command* command = hook.find("OFFSET");
    std::string_view rest = command != nullptr ? command->value : "0 0";
    std::array<std::string, 2> offset = hooked.offset;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      std::string& moved = offset[axis];
      if (rest == "ALIGN") {
        if (moved != "0") moved = fmt::format("({}) * !runs('{}')", moved, pass);
        continue;
      }
      const std::optional<double> own = readNumber(takeWord(rest));
      if (!own || !std::isfinite(*own)) blocks_.fail(*command, "expected two numbers, or ALIGN");
      if (moved != "0" && hook.find(axis == 0 ? "WIDTH" : "HEIGHT") != nullptr) {
        moved =
            fmt::format("({0}) * {1}('{2}') / {1}('{3}')", moved, axis == 0 ? "width" : "height", pass, hooked.name);
      }
      if (*own != 0) moved = fmt::format("{} + runs('{}') * {}", moved, pass, *own);
    }
    return offset;
  }

  void addHook(std::size_t index, const std::string& point) {
    const Block& hook = blocks_.hooks[index];
    if (scene_.code.passes.size() >= limits::kHookBlocks) {
      blocks_.fail(hook.commands.front(), fmt::format("more passes than the limit of {}", limits::kHookBlocks));
    }
    placed_.insert(index);
    const Image hooked = saved_[point];
    const Command* save = hook.find("SAVE");
    const std::string savedName = save == nullptr || save->value == "HOOKED" ? point : std::string(save->value);
    const Command* title = hook.find("DESC");
    const bool isTold = savedName != point || title == nullptr;
    const std::string name = freePassName(scene_, isTold ? savedName : title->value);

    SystemDraw draw{.otherwise = savedAs(savedName, point)};
    std::vector<std::string> needs;
    bind(hook, point, draw.supplies, needs);
    if (const Command* when = hook.find("WHEN")) {
      std::string condition = formulaOf(*when, point, needs);
      needs.push_back(std::move(condition));
    }
    draw.when = fmt::format("{}", fmt::join(needs, " && "));
    const auto sideOf = [&](std::string_view word, std::string_view side) {
      const Command* command = hook.find(word);
      return command != nullptr ? formulaOf(*command, point, needs) : fmt::format("{}('{}')", side, hooked.name);
    };
    draw.size = fmt::format("{}, {}", sideOf("WIDTH", "width"), sideOf("HEIGHT", "height"));
    draw.supplies.uniforms["tex_offset"] = fmt::format("{}", fmt::join(hooked.offset, ", "));
    draw.supplies.uniforms["HOOKED_shift"] = savedName == point ? draw.supplies.uniforms["tex_offset"] : "0, 0";
    draw.supplies.uniforms["input_size"] = sizeFormulaOf(savedAs(croppedPoint(point), point));

    Pass pass{.name = name, .kind = PassKind::Buffer, .source = source_};
    pass.source.part = fmt::format("mpv:{} {}", index, point);
    Image result{name, componentsOf(hook, hooked)};
    if (savedName == point) {
      result.offset = offsetAfter(hook, hooked, name);
      drawn_.push_back(fmt::format("runs('{}')", name));
    }
    scene_.inputs.targets[name].colour = {Encoding::Float16, result.components};
    scene_.code.passes.push_back(std::move(pass));
    system_.draws[name] = std::move(draw);
    saved_[savedName] = std::move(result);
  }

  const SceneSource& source_;
  const Blocks& blocks_;
  Scene& scene_;
  PassSystem& system_;
  std::map<std::string, Image> saved_;
  std::set<std::size_t> placed_;         // The hooks that have a pass.
  std::vector<std::string> drawn_{"0"};  // Formulas, of which one is true if some pass has replaced the input.
};

void checkHookPoints(const Blocks& blocks) {
  for (const Block& hook : blocks.hooks) {
    const std::vector<Command> points = hook.all("HOOK");
    const auto isKnown = [](const Command& point) { return std::ranges::count(kHookPoints, point.value) > 0; };
    if (std::ranges::any_of(points, isKnown)) continue;
    blocks.fail(points.front(), fmt::format("mpv has no hook point '{:.80}'{}", points.front().value,
                                            suggestName(points.front().value, kHookPoints)));
  }
}

void addDeclarations(const Blocks& blocks, PassSystem& system) {
  system.supplies.uniforms = {
      {"frame", "frame"}, {"random", "(0.5 + frame * 0.618034) % 1"}, {"target_size", "$WIDTH, $HEIGHT"}};
  for (const Parameter& parameter : blocks.parameters) {
    if (parameter.described.name == "PTS") {
      system.supplies.uniforms["PTS"] = "time";
      continue;
    }
    system.parameters.push_back(parameter.described);
    if (parameter.isMacro) system.macroParameters.insert(parameter.described.name);
  }
  for (const Block& texture : blocks.textures) {
    const std::string name(texture.commands.front().value);
    const std::string picture = fmt::format("//!TEXTURE {}", name);
    system.pictures[picture].texels = decodeTexture(texture, blocks);
    system.supplies.textures[name] = {
        .kind = TextureInput::Kind::Picture, .name = picture, .sampler = samplerOptionsOf(texture, blocks)};
  }
}

// Many hooks run only when the video is to be enlarged, or shrunk. The stand-in gets the size at which most of them
// run, and the player has least scaling left to do.
void chooseStandInSize(Scene& scene) {
  std::string& formula = scene.system->pictures.at(std::string(kInputPicture)).standInSize;
  std::pair<int, std::string> best{-1, ""};
  for (const double enlargement : {1.0, 2.0, 3.0, 4.0, 1.5, 0.5}) {
    formula = fmt::format("$WIDTH / {0}, $HEIGHT / {0}", enlargement);
    const SystemPlan plan(scene);
    int score = 0;
    for (std::size_t pass = 0; pass < scene.code.passes.size(); ++pass) {
      const bool supplied = isSupplied(scene.code.passes[pass].source);
      if (plan.skips(pass) == supplied) score += supplied ? 1 : 2;
    }
    if (score > best.first) best = {score, formula};
  }
  formula = best.second;
}

}  // namespace
}  // namespace mpv

std::optional<Scene> readMpvHooks(const ReaderInput& input) {
  if (!mpv::hasHook(input.text)) return std::nullopt;
  const mpv::Blocks blocks = mpv::readBlocks(input.text, input.source.name);
  mpv::checkHookPoints(blocks);
  Scene scene;
  scene.code.options.host = "mpv";
  PassSystem& system = scene.system.emplace();
  system.countsFrames = true;
  system.pictures[std::string(kInputPicture)].aliases = {"MAIN", "HOOKED", "NATIVE", "RGB", "LUMA"};
  mpv::addDeclarations(blocks, system);
  mpv::ChainBuilder(input.source, blocks, scene).build();
  mpv::chooseStandInSize(scene);
  return scene;
}

}  // namespace fragstep
