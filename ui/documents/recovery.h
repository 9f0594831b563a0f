#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/system/file_lock.h"
#include "ui/documents/scene_settings.h"
#include "ui/documents/text_store.h"

namespace fragstep {

// What the user opened, in enough detail to open the shader again.
struct OpenedShader {
  std::string location;             // A path, "sample:NAME", or the name of pasted text.
  std::optional<std::string> text;  // Only for text that is nowhere else.

  bool operator==(const OpenedShader&) const = default;
};

struct UnsavedText {
  std::string name;
  TextHome home;
  std::string base;  // What the edits started from.
  std::string text;

  bool operator==(const UnsavedText&) const = default;
};

struct UnsavedWork {
  static constexpr int kVersion = 2;

  OpenedShader opened;
  std::vector<UnsavedText> texts;
  SceneSettings settings{};  // The edits to a scene file. Version 1 had none.

  bool operator==(const UnsavedWork&) const = default;
};

std::string titleOf(const UnsavedWork& work);  // Such as "ocean.frag" or "a pasted shader".

// Throws InputError for a damaged file or a file of a newer version.
UnsavedWork readUnsavedWork(const std::string& path);

// Empty if the user has no home folder.
std::string defaultRecoveryFolder();

// One window's file of unsaved work. A lock, which the system drops if the process dies, keeps other windows away.
class RecoveryFile {
 public:
  struct Leftover {
    std::string path;
    UnsavedWork work;
  };
  // Files in `folder` that no window holds, the latest first. Unreadable files are left alone.
  static std::vector<Leftover> leftoversIn(const std::string& folder);

  explicit RecoveryFile(std::string folder) : folder_(std::move(folder)) {}
  ~RecoveryFile() { release(); }
  RecoveryFile(const RecoveryFile&) = delete;
  RecoveryFile& operator=(const RecoveryFile&) = delete;

  bool adopt(const std::string& path);  // False if another window holds the file.
  void write(const UnsavedWork& work);  // Throws InputError.
  void remove();
  void release();  // Leaves the file for a later session.

 private:
  std::string folder_;
  std::string path_;
  FileLock lock_;
};

}  // namespace fragstep
