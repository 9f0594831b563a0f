#include "interpreter/scene/compile/unhosted_requests.h"

#include <optional>
#include <string>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/support/error.h"
#include "core/system/environment.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"

namespace fragstep {

CompileRequest requestForBinary(Language language, const SceneSource& source, const CompileOptions& options,
                                SourceReader& reader) {
  CompileRequest request{.language = language, .entry = options.entry};
  request.files.push_back({.name = source.name, .path = source.path, .text = reader.readBytes(source)});
  // A module that has lines but no text may have its source in an include folder, or beside the module.
  std::vector<std::string> folders = options.includeFolders;
  folders.push_back(folderOf(source.path));
  request.resolveSource = [&reader, folders](const std::string& fileName) -> std::optional<SourceFile> {
    for (const std::string& folder : folders) {
      const std::string path = joinPath(folder, fileName);
      if (isPipeOrDevice(path)) throw InputError("", "the source '" + path + "' is a pipe or a device, not a file");
      if (isRegularFile(path) && !languageOfSignature(readFileStart(path, kSignatureBytes))) {
        return reader.read({.name = path, .path = path});
      }
    }
    return std::nullopt;
  };
  return request;
}

CompileRequest requestForText(Language language, const SceneSource& source, const CompileOptions& options,
                              const std::shared_ptr<SourceReader>& reader) {
  const std::string home = folderOf(source.path.empty() ? source.container : source.path);
  // The variable serves all languages, so a compiler for one must not stop the others from being compiled here.
  const std::string usual = environmentVariable(kCompilerVariable);
  CompileRequest request{.language = language,
                         .files = {reader->read(source)},
                         .entry = options.entry,
                         .hlsl2021 = options.hlsl2021,
                         .givenUniforms = options.givenUniforms,
                         .throughSpirv = !options.compiler.empty() || compilerSuits(language, usual),
                         .compiler = options.compiler.empty() ? usual : options.compiler,
                         .folder = home,
                         .includeFolders = options.includeFolders};
  request.preprocessor.defines.assign(options.defines.begin(), options.defines.end());
  request.preprocessor.resolveInclude = [reader, home](std::string_view name, bool /*angled*/,
                                                       const SourceFile& includer) {
    return reader->findInclude(name, includer, home);
  };
  return request;
}

}  // namespace fragstep
