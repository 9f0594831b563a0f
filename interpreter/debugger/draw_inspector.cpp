#include "interpreter/debugger/draw_inspector.h"

#include <utility>

#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/history/invocation_choice.h"

namespace fragstep {
namespace {

bool hasVertices(const Player& player, std::size_t draw) {
  return draw < player.compiled()->passes.size() && player.pass(draw).vertex;
}

Wireframe wireframeOfPicture(const Player& player, const PlayOptions& options) {
  Wireframe all;
  for (const std::size_t draw : player.writersOfShown(player.chosen().pass)) {
    if (!player.pass(draw).vertex) continue;
    const Wireframe one = wireframeOf(player.draw(runOfDraw(player.chosen(), draw), options),
                                      DrawInspector::kMostEdges - all.edges.size(), options.run);
    all.edges.insert(all.edges.end(), one.edges.begin(), one.edges.end());
    all.complete = all.complete && one.complete;
  }
  return all;
}

}  // namespace

template <class Value, class Work>
Answer<Value> DrawInspector::ask(Asked<Value>& asked, const Question& question, const Work& work) {
  if (asked.question != question) {
    asked = {question};
    asked.task = tasks_.start([player = question.player, run = subject_().options, work](const std::stop_token& stop) {
      PlayOptions options{run};
      options.run.stop = stop;
      try {
        return Answer<Value>{.value = std::make_shared<const Value>(work(*player, options))};
      } catch (const std::exception& failure) {
        return Answer<Value>{.error = problemOf(failure)};
      }
    });
  }
  const Answer<Value>* answer = asked.task.result();
  return answer != nullptr ? *answer : Answer<Value>{.pending = true};
}

Answer<PixelHistory> DrawInspector::history() {
  const Subject subject = subject_();
  if (!subject.player || !subject.pixel) return {};
  const Question question{subject.player, {.pixel = *subject.pixel}};
  if (question == kept_.adopted) return {.value = kept_.adoptedHistory};
  // The trace may bring the history with it.
  if (subject.busy && question != kept_.history.question) return {.pending = true};
  return ask(kept_.history, question, [pixel = *subject.pixel](const Player& player, const PlayOptions& options) {
    return historyOfPixel(player, player.chosen(), pixel, options);
  });
}

Answer<std::vector<EmptyReason>> DrawInspector::emptiness() {
  const Answer<PixelHistory> known = history();
  if (!known.value) return {.error = known.error, .pending = known.pending};
  if (known.value->visible()) return {.value = std::make_shared<const std::vector<EmptyReason>>()};
  return ask(kept_.emptiness, {subject_().player, {.pixel = known.value->pixel}},
             [value = known.value](const Player& player, const PlayOptions& options) {
               return whyEmpty(player, *value, options);
             });
}

Answer<FragmentCorners> DrawInspector::corners() {
  const Subject subject = subject_();
  if (!subject.player || !subject.fragment) return {.pending = subject.busy && subject.pixel};
  const Question question{subject.player, *subject.fragment};
  if (subject.busy && question != kept_.corners.question) return {.pending = true};
  if (!hasVertices(*subject.player, subject.fragment->draw)) return {};
  return ask(kept_.corners, question, [fragment = *subject.fragment](const Player& player, const PlayOptions& options) {
    std::optional<FragmentCorners> found = cornersOfFragment(player, player.chosen(), fragment, options);
    if (!found) throw InputError("", "this is a helper, which its primitive does not cover");
    return std::move(*found);
  });
}

Answer<Wireframe> DrawInspector::wireframe() {
  const Subject subject = subject_();
  if (!subject.player || !lastMeshDraw(*subject.player, subject.player->chosen())) return {};
  return ask(kept_.wireframe, {subject.player}, wireframeOfPicture);
}

std::optional<std::size_t> DrawInspector::meshDraw() const {
  const Subject subject = subject_();
  if (!subject.player) return std::nullopt;
  if (subject.stepped && hasVertices(*subject.player, subject.stepped->draw)) return subject.stepped->draw;
  return lastMeshDraw(*subject.player, subject.player->chosen());
}

Answer<VertexPage> DrawInspector::vertices(std::uint64_t first, std::size_t count) {
  const std::optional<std::size_t> draw = meshDraw();
  if (!draw) return {};
  return ask(kept_.vertices, {subject_().player, Invocation::ofVertex(*draw, 0), first, count},
             [index = *draw, first, count](const Player& player, const PlayOptions& options) {
               return pageOfVertices(player, runOfDraw(player.chosen(), index), first, count, options);
             });
}

void DrawInspector::adopt(const std::shared_ptr<const Player>& player, std::shared_ptr<const PixelHistory> history) {
  kept_.adopted = {player, {.pixel = history->pixel}};
  kept_.adoptedHistory = std::move(history);
}

}  // namespace fragstep
