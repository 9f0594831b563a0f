#include "ui/documents/document.h"

#include <utility>

#include "core/source/line_diff.h"

namespace fragstep {

Document::Document(DocumentSource source)
    : name_(std::move(source.name)),
      home_(std::move(source.home)),
      editor_(source.text, source.readOnly),
      saved_(source.text),
      text_(std::move(source.text)) {
  checkDisk();
}

void Document::relocate(std::string name, TextHome home) {
  name_ = std::move(name);
  if (home == home_) return;
  home_ = std::move(home);
  checkDisk();
}

const std::string& Document::text() const {
  if (textRevision_ != buffer().revision()) {
    text_ = buffer().text();
    textRevision_ = buffer().revision();
    mergeable_.reset();
  }
  return text_;
}

void Document::checkDisk() {
  if (home_.path.empty() || editor_.readOnly()) return;
  DecodedText disk;
  try {
    disk = readStoredText(home_);
  } catch (const InputError& error) {
    diskProblem_ = error.what();
    return;
  }
  diskProblem_.clear();
  format_ = disk.format;
  takeStoredText(std::move(disk.text));
}

void Document::takeStoredText(std::string stored) {
  conflict_.reset();
  mergeable_.reset();
  if (stored == saved_) return;
  if (modified() && stored != text()) {
    conflict_ = std::move(stored);
    return;
  }
  editor_.assign(stored);
  saved_ = std::move(stored);
}

bool Document::canMerge() const {
  const std::string& mine = text();
  if (!mergeable_) mergeable_ = conflict_ && mergeTexts(saved_, mine, *conflict_);
  return conflict_ && *mergeable_;
}

void Document::merge() {
  if (!canMerge()) return;
  editor_.assign(*mergeTexts(saved_, text(), *conflict_));
  keepMine();
}

void Document::keepMine() {
  if (conflict_) saved_ = std::move(*conflict_);
  conflict_.reset();
  dismissNotices();
}

void Document::revert() {
  keepMine();
  editor_.assign(saved_);
}

bool Document::save() {
  checkDisk();
  return write(format_);
}

bool Document::saveAsUtf8() {
  checkDisk();
  return write({.lineEnd = format_.lineEnd});
}

bool Document::write(const TextFormat& format) {
  if (conflict_ || editor_.readOnly()) return false;
  if (home_.path.empty()) {
    saveFailure_ = {"this text has no file yet; use Save as"};
    return false;
  }
  try {
    if (modified() || !diskProblem_.empty() || format != format_) writeStoredText(home_, text(), format);
  } catch (const UnencodableText& error) {
    saveFailure_ = {error.what(), true};
    return false;
  } catch (const InputError& error) {
    saveFailure_ = {error.what()};
    return false;
  }
  format_ = format;
  saved_ = text();
  diskProblem_.clear();
  editor_.closeStep();
  dismissNotices();
  return true;
}

void Document::restore(const std::string& base, const std::string& edited) {
  editor_.assign(edited);
  if (!home_.path.empty()) saved_ = base;
  restored_ = true;
  checkDisk();
}

void Document::dismissNotices() {
  restored_ = false;
  saveFailure_.reset();
}

}  // namespace fragstep
