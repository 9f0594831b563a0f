#pragma once

#include <string>
#include <utility>

#include "interpreter/scene/load.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/player.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {

// At 4x2, so that coordinates divide exactly.
inline Scene smallScene(std::string text, const std::string& name = "a.frag") {
  Scene scene = sceneFromText(std::move(text), name);
  scene.inputs.size = {4, 2};
  return scene;
}

inline std::string compileMessages(const Scene& scene, const Overlay& overlay = {}) {
  std::string text;
  for (const std::string& message : compileScene(scene, overlay)->messages()) text += message;
  return text;
}

inline Player playerFor(const Scene& scene, const Player* previous = nullptr) {
  std::shared_ptr<const CompiledScene> compiled = compileScene(scene);
  if (!compiled->ok()) FAIL(compileMessages(scene));
  return {scene, std::move(compiled), previous};
}

inline Colour playedColour(const Scene& scene, Pixel pixel = {}) {
  const Player player = playerFor(scene);
  return player.render(player.chosen()).at(pixel);
}

inline std::string playerNotes(const Scene& scene) {
  const Player player = playerFor(scene);
  std::string text;
  for (const Problem& note : player.problems(Player::Notes::OnInputs))
    text += problemLine(note, noRemedy) + "\n" + note.excerpt;
  return text;
}

// Red counts the pixels from 1, along the top row first.
inline std::string writeCountingPicture(const ScratchFolder& folder, const std::string& name, Size size,
                                        float first = 1) {
  Picture picture{size, {}};
  for (std::size_t index = 0; index < size.pixels(); ++index)
    picture.pixels.push_back({first + static_cast<float>(index), 0, 0, 1});
  writePicture(folder.path(name), picture);
  return folder.path(name);
}

}  // namespace fragstep
