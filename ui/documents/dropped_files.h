#pragma once

#include <string>
#include <vector>

namespace fragstep {

// What to do with files and folders that were dropped together.
struct DropPlan {
  std::vector<std::string> files;  // To take in this order: what opens, then its vertex shader, mesh and pictures.
  std::string folderToChooseIn;    // Set instead, where several could be the one to open.
};

// A file that another of them names, such as an include or a scene's picture, is left for that one to read.
// Throws InputError.
DropPlan planDrop(const std::vector<std::string>& paths);

}  // namespace fragstep
