#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "interpreter/scene/compile/source_reader.h"
#include "interpreter/scene/scene.h"

// A pass system is a reader that gives a scene. readers.cpp has the table of them.
namespace fragstep {

struct ReaderInput {
  const SceneSource& source;
  std::string_view text;  // The source's.
  SourceReader& files;    // For any other file, so that unsaved edits are seen and the file is watched.
};

// The scene of a file that describes its own passes; nothing if no reader knows the text. Throws InputError.
std::optional<Scene> readPassSystem(const SceneSource& source, const Overlay& overlay = {});

// Likewise for a file that is being opened. One with a mistake opens with PassSystem::failure set, so that it can be
// mended, and shows its input unfiltered, as a player would.
std::optional<Scene> openPassSystem(const SceneSource& source);

// `scene` with its passes as its files and `overlay` now describe them, and with all that the user has set. A lone
// shader may become a system in this way, or stop being one. An error goes into PassSystem::failure.
Scene withFreshPasses(Scene scene, const Overlay& overlay);

}  // namespace fragstep
