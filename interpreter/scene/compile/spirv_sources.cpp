#include "interpreter/scene/compile/spirv_sources.h"

#include "core/frontends/spirv/compilers/compiler.h"
#include "core/frontends/spirv/compilers/external_compile.h"
#include "core/frontends/spirv/import.h"
#include "core/system/environment.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/compile/languages.h"

namespace fragstep {

CompileResult importSpirvSource(const SceneSource& source, const SceneCode& code, SourceReader& reader,
                                std::string& binary) {
  binary = reader.readBytes(source);
  // A module that has lines but no text may have its source beside it, or in an include folder.
  std::vector<std::string> fromDisk;
  const auto findSource = [&](const std::string& name, const std::string& embedded) -> std::optional<SourceFile> {
    const std::string fileName = name.substr(name.find_last_of("/\\") + 1);
    if (!embedded.empty() || fileName.empty()) return std::nullopt;
    std::vector<std::string> folders = code.options.includeFolders;
    folders.push_back(folderOf(source.path));
    for (const std::string& folder : folders) {
      const std::string path = joinPath(folder, fileName);
      if (!isRegularFile(path) || startsLikeSpirv(readFileStart(path, 4))) continue;
      fromDisk.push_back(path);
      return reader.read({.name = path, .path = path});
    }
    return std::nullopt;
  };
  CompileResult result = spirv::importBinary(binary, {source.name, code.options.entry, findSource});
  for (const std::string& path : fromDisk) {
    result.diagnostics.note(
        {}, "the module holds no source text, so its lines are shown in '" + path + "', which may have changed since");
  }
  return result;
}

CompileResult compileThroughSpirv(SourceLanguage language, const SceneSource& source, const SceneCode& code,
                                  SourceReader& reader, std::string& binary) {
  const std::string home = folderOf(source.path.empty() ? source.container : source.path);
  const auto findInclude = [&](std::string_view name, const SourceFile& includer) {
    return reader.findInclude(name, includer, home);
  };
  return compileExternally({.language = language,
                            .file = reader.read(source),
                            .folder = home,
                            .entry = code.options.entry,
                            .includeFolders = code.options.includeFolders,
                            .defines = code.options.defines,
                            .findInclude = findInclude,
                            .compiler = environmentVariable(kCompilerVariable)},
                           &binary);
}

}  // namespace fragstep
