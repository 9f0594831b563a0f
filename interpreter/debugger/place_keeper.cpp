#include "interpreter/debugger/place_keeper.h"

#include <string>

#include "interpreter/debugger/line_map.h"

namespace fragstep {
namespace {

const std::string* textNamed(const SourceSet& sources, const std::string& name) {
  for (FileId id = 0; id < sources.size(); ++id) {
    if (sources.file(id).name == name) return &sources.file(id).text;
  }
  return nullptr;
}

}  // namespace

void PlaceKeeper::leave(const TraceCursor& from) {
  if (from.revision() == arrivedAtRevision_) return;
  place_ = from.atStart() ? std::nullopt : std::optional(codePlaceOf(from));
  stage_ = from.trace().invocation.stage;
  const std::string* text = place_ ? textNamed(from.trace().sources, place_->file) : nullptr;
  text_ = text != nullptr ? *text : "";
}

void PlaceKeeper::arrive(TraceCursor& to, const CodeLines& code) {
  if (place_ && stage_ == to.trace().invocation.stage) {
    if (const std::string* text = textNamed(to.trace().sources, place_->file); text != nullptr && *text != text_) {
      place_->line = codeLineFrom(code, place_->file, LineMap(text_, *text).map(place_->line));
      text_ = *text;
    }
    seekPlace(to, *place_);
  }
  arrivedAtRevision_ = to.revision();
}

}  // namespace fragstep
