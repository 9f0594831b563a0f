#pragma once

#include <functional>
#include <memory>

#include "app/cli/arguments.h"
#include "app/cli/report.h"
#include "interpreter/scene/compiled_scene.h"

// What `check` and `scan` share: any number of files and folders, one summary, and the formats of CI services.
namespace fragstep {

inline constexpr Option kFormatOption{"--format", "text|sarif|github", "Print SARIF, or GitHub's annotations (text)"};
inline constexpr Option kExcludeOption{"--exclude", "PATTERN",
                                       "Leave out the files and folders that fit, such as 'old/*'"};

// One shader that a command works on. Its compile's messages have not been reported yet.
struct OpenedFile {
  const Arguments& arguments;  // With this file alone.
  Scene scene;
  std::shared_ptr<const CompiledScene> compiled;
  std::string title;  // The file, and the string's name if the file is a program.
  bool isOneOfMany = false;
};

struct FileWork {
  std::function<void(Scene& scene, const Arguments& arguments)> prepare;  // Before the compile; may be empty.
  std::function<ExitStatus(OpenedFile file, Report& report)> run;
};

// The status is BadInput if any file has errors, or else Tripped if any file tripped.
ExitStatus runOnFiles(const Arguments& arguments, Report& report, const FileWork& work);

}  // namespace fragstep
