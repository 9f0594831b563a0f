#include "interpreter/analysis/portability/behaviour_survey.h"

#include <utility>

namespace fragstep {

void chooseBehaviour(CompileOptions& options, const AllowedBehaviour* behaviour, std::uint32_t seed) {
  options.behaviours = {.seed = seed};
  options.mediump16 = false;
  if (behaviour != nullptr) behaviour->set(options, true);
}

BehaviourSurvey::BehaviourSurvey(const Player& player, Overlay overlay, const AnalysisOptions& options)
    : player_(player), overlay_(std::move(overlay)), usual_(draw(nullptr, 1, options)) {}

Frame BehaviourSurvey::draw(const AllowedBehaviour* behaviour, std::uint32_t seed,
                            const AnalysisOptions& options) const {
  Scene scene = player_.scene();
  chooseBehaviour(scene.code.options, behaviour, seed);
  if (!needsRecompile(player_.scene(), scene)) return player_.render(player_.chosen(), playOptionsFor(options));
  std::shared_ptr<const CompiledScene> compiled = compileScene(scene, overlay_);
  if (!compiled->ok()) throw InputError("", "the shader does not compile this way");
  return Player(std::move(scene), std::move(compiled), &player_).render(player_.chosen(), playOptionsFor(options));
}

BehaviourSurvey::Outcome BehaviourSurvey::outcomeOf(const AllowedBehaviour& behaviour,
                                                    const AnalysisOptions& options) const {
  using Mark = ChangedPixels::Mark;
  const CompiledPass& pass = player_.pass(player_.chosen().pass);
  const auto trySeed = [&](std::uint32_t seed) {
    Frame picture = draw(&behaviour, seed, options);
    ChangedPixels changes(usual_, picture, pass);
    return Outcome{seed, std::move(picture), std::move(changes)};
  };
  Outcome outcome = trySeed(1);
  if (behaviour.flag == &Behaviours::otherRounding) {
    Outcome second = trySeed(2);
    if (second.changes.count(Mark::Changed) > outcome.changes.count(Mark::Changed)) outcome = std::move(second);
  }
  float largest = 0;
  for (std::size_t index = 0; index < usual_.colours.size(); ++index) {
    if (outcome.changes.marks[index] != Mark::Changed) continue;
    const float change = changeBetween(usual_.colours[index], outcome.picture.colours[index], pass);
    if (change <= largest) continue;
    largest = change;
    outcome.worst = usual_.size.pixelAt(index);
  }
  return outcome;
}

}  // namespace fragstep
