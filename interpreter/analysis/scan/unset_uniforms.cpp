#include "interpreter/analysis/scan/unset_uniforms.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "interpreter/analysis/scan/unset_causes.h"
#include "interpreter/scene/play/uniform_table.h"

namespace fragstep {
namespace {

// Each trial draws the frame again.
constexpr int kMostUnsetTrials = 48;

// A variable of one program, with words that were never set.
struct Unset {
  std::string name;
  UniformInfo first;
  std::map<std::size_t, UniformValues> standIns;  // By draw.
};

std::vector<Unset> listUnset(const Player& player) {
  std::vector<Unset> all;
  std::map<std::pair<const bytecode::Program*, std::string>, std::size_t> indices;
  for (std::size_t pass = 0; pass < player.scene().code.passes.size(); ++pass) {
    std::uint32_t slot = 0;
    for (const UniformInfo& uniform : player.uniforms({pass})) {
      if (uniform.source != UniformInfo::Source::Zero || !uniform.used) continue;
      const std::string name = uniform.name.substr(0, uniform.name.find('['));
      const auto [known, isNew] = indices.try_emplace({player.pass(pass).program.get(), name}, all.size());
      if (isNew) all.push_back({name, uniform});
      std::vector<double>& values = all[known->second].standIns[pass][uniform.name];
      for (const ir::Scalar scalar : ir::scalarsOf(uniform.type)) values.push_back(unsetStandIn(slot++, scalar));
    }
  }
  return all;
}

class UnsetSearch {
 public:
  UnsetSearch(const Player& player, const AnalysisOptions& options)
      : player_(player), options_(options), picture_(player.render(player.chosen(), {options.run})) {}

  // Halves the suspects, since most often none of them matters.
  void search(std::span<const Unset> suspects) {
    if (++trials_ > kMostUnsetTrials) return;
    if (options_.progress) options_.progress("trying values for unset uniforms", trials_, kMostUnsetTrials);
    try {
      const Player changed = withStandIns(suspects);
      if (changedPixels(picture_, changed.render(player_.chosen(), {options_.run})).empty()) return;
      if (suspects.size() == 1) return report(suspects.front(), changed);
    } catch (const OutOfSteps&) {
      if (suspects.size() == 1) return;  // The stand-in made a loop endless, which proves nothing.
    }
    search(suspects.first(suspects.size() / 2));
    search(suspects.subspan(suspects.size() / 2));
  }

  std::vector<Finding> findings;

 private:
  Player withStandIns(std::span<const Unset> suspects) const {
    Scene scene = player_.scene();
    for (const Unset& unset : suspects) {
      for (const auto& [pass, values] : unset.standIns)
        editDrawInputs(scene, pass).uniforms.insert(values.begin(), values.end());
    }
    return {std::move(scene), player_.compiled(), &player_};
  }

  static std::vector<Pixel> changedPixels(const Frame& before, const Frame& after) {
    using Bits = std::array<ir::Word, 4>;
    std::vector<Pixel> pixels;
    for (std::size_t at = 0; at < before.colours.size(); ++at) {
      if (std::bit_cast<Bits>(before.colours[at]) != std::bit_cast<Bits>(after.colours[at]))
        pixels.push_back(before.size.pixelAt(at));
    }
    return pixels;
  }

  // The finding goes to the first draw that the uniform changes.
  void report(const Unset& unset, const Player& changed) {
    PassRun run;
    std::vector<Pixel> pixels;
    for (auto draw = unset.standIns.begin(); draw != unset.standIns.end() && pixels.empty(); ++draw) {
      run.pass = draw->first;
      pixels = changedPixels(player_.render(run, {options_.run}), changed.render(run, {options_.run}));
    }
    const Pixel pixel = pixels.empty() ? Pixel{} : pixels[pixels.size() / 2];
    PixelSetBuilder where;
    for (const Pixel one : pixels) where.add(one);
    const CompiledStage& stage = player_.pass(run.pass).stage(unset.first.stage);
    const Span span = shownSpanOf(*stage.program, unset.first.variable);
    findings.push_back(
        {.check = FaultKind::UnsetUniform,
         .severity = info(FaultKind::UnsetUniform).severity,
         .run = run,
         .span = span,
         .place = placeOf(stage.module->sources, span),
         .problem = fmt::format("the program never set the uniform '{}', so it is zero, and the picture depends on it",
                                unset.name),
         .cure = "set it after useProgram, and check the name's spelling in getUniformLocation",
         .pixels = pixels.size(),
         .first = unset.first.stage == ir::Stage::Vertex ? Invocation::ofVertex(run.pass, firstVertexOf(run.pass))
                                                         : fragmentAt(run, pixel),
         .firstPixel = pixel,
         .onMesh = true,
         .where = where.finish()});
  }

  std::uint32_t firstVertexOf(std::size_t pass) const {
    const Geometry& geometry = player_.geometry(pass);
    return geometry.indices && !geometry.indices->empty() ? geometry.indices->front() : geometry.first;
  }

  Invocation fragmentAt(PassRun run, Pixel pixel) const try {
    return AnalysedRun(player_, run, options_).fragmentAt(pixel, options_);
  } catch (const InputError&) {
    return Invocation::ofFragment(run.pass, pixel);  // The draw covers the pixel only once the uniform is set.
  }

  const Player& player_;
  const AnalysisOptions& options_;
  Frame picture_;
  int trials_ = 0;
};

}  // namespace

std::vector<Finding> findUnsetUniforms(const Player& player, const AnalysisOptions& options) {
  const std::vector<Unset> suspects = listUnset(player);
  if (suspects.empty()) return {};
  UnsetSearch search(player, options);
  search.search(suspects);
  return std::move(search.findings);
}

}  // namespace fragstep
