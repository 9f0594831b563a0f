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

void PlaceKeeper::carry(const TraceCursor* from, TraceCursor& to, const CodeLines& code) {
  if (from == nullptr) {
    place_.reset();
  } else if (from->revision() != carriedAtRevision_) {
    place_ = from->atStart() ? std::nullopt : std::optional(codePlaceOf(*from));
  }
  if (from != nullptr && place_) {
    const std::string* before = textNamed(from->trace().sources, place_->file);
    const std::string* after = textNamed(to.trace().sources, place_->file);
    if (before != nullptr && after != nullptr && *before != *after) {
      place_->line = codeLineFrom(code, place_->file, LineMap(*before, *after).map(place_->line));
    }
    seekPlace(to, *place_);
  }
  carriedAtRevision_ = to.revision();
}

}  // namespace fragstep
