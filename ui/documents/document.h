#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ui/documents/text_editor.h"
#include "ui/documents/text_store.h"

namespace fragstep {

struct DocumentSource {
  std::string name;  // The SourceFile's.
  TextHome home;
  std::string text;
  bool readOnly = false;
};

// One tab: a text being edited, and how that text differs from its file.
class Document {
 public:
  struct SaveFailure {
    std::string message;
    bool utf8WouldDo = false;
  };

  explicit Document(DocumentSource source);

  const std::string& name() const { return name_; }
  void relocate(std::string name, TextHome home);
  const TextHome& home() const { return home_; }
  const TextFormat& format() const { return format_; }
  TextEditor& editor() { return editor_; }
  const TextEditor& editor() const { return editor_; }
  const TextBuffer& buffer() const { return editor_.buffer(); }
  const std::string& text() const;
  const std::string& savedText() const { return saved_; }  // As last loaded or saved.
  bool modified() const { return text() != saved_; }

  // Takes the file's text if there are no unsaved edits; otherwise there is a conflict until the user chooses.
  void checkDisk();
  void takeStoredText(std::string stored);  // Likewise for a text with no home, such as a captured shader.
  const std::string& diskProblem() const { return diskProblem_; }  // Why the file could not be read.
  bool hasConflict() const { return conflict_.has_value(); }
  bool canMerge() const;
  void merge();
  void keepMine();
  void revert();  // To the file's text. Undo brings the edits back.

  // False if the text was not saved: because of a conflict, or as `saveFailure` says.
  bool save();
  bool saveAsUtf8();
  const std::optional<SaveFailure>& saveFailure() const { return saveFailure_; }
  void markSaved() { saved_ = text(); }  // The text was stored somewhere else.

  // Brings back edits that were made to `base` in an earlier session.
  void restore(const std::string& base, const std::string& edited);
  bool wasRestored() const { return restored_ && modified(); }
  void dismissNotices();

 private:
  bool write(const TextFormat& format);

  std::string name_;
  TextHome home_;
  TextFormat format_;
  TextEditor editor_;
  std::string saved_;
  std::optional<std::string> conflict_;  // The file's text.
  std::string diskProblem_;
  std::optional<SaveFailure> saveFailure_;
  bool restored_ = false;

  mutable std::string text_;
  mutable std::uint64_t textRevision_ = 0;
  mutable std::optional<bool> mergeable_;
};

}  // namespace fragstep
