#include "core/frontends/common/survey.h"

#include <cctype>
#include <span>
#include <vector>

namespace fragstep {
namespace {

bool isWord(std::string_view text) {
  return !text.empty() && (std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_');
}

void remember(Survey::Names& names, std::string_view name) {
  if (!names.contains(name)) names.emplace(name);
}

// Two words in a row are a type and a declared name, unless the first word is a keyword that starts an expression.
bool startsExpression(std::string_view word) {
  return word == "return" || word == "else" || word == "do" || word == "case";
}

class Surveyor {
 public:
  explicit Surveyor(Survey& survey) : survey_(survey) {}

  void read(std::span<const Token> tokens) {
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      const std::string_view before = at == 0 ? "" : tokens[at - 1].text;
      if (isWord(tokens[at].text)) {
        readWord(before, tokens[at], tokens[at + 1].text);
      } else {
        readMark(tokens[at].text);
      }
    }
    survey_.balanced = braces_ == 0 && brackets_ == 0;
  }

 private:
  void readWord(std::string_view before, const Token& word, std::string_view after) {
    if (before == ".") return;
    remember(survey_.mentioned, word.text);
    const bool named =
        (isWord(before) && !startsExpression(before)) || before == "]" || (before == "," && declaringAt_ == brackets_);
    if (!named || isWord(after)) return;
    remember(survey_.declared, word.text);
    if (after != "(" && function_ == nullptr) declaringAt_ = brackets_;
    if (function_ != nullptr && function_->parameters == 0) function_->parameters = 1;
    if ((braces_ > 0 && !inBlock_) || brackets_ > 0) return;
    remember(survey_.globals, word.text);
    if (after == "{") inBlock_ = before == "uniform" || before == "in" || before == "out";
    if (after == "(") function_ = &(survey_.functions[std::string(word.text)] = {std::string(before), 0});
  }

  void readMark(std::string_view mark) {
    if (mark == "(" || mark == "[") ++brackets_;
    if (mark == ")" || mark == "]") --brackets_;
    if (mark == "{") ++braces_;
    if (mark == "}") --braces_;
    if (mark == "}" && braces_ == 0) inBlock_ = false;
    if (mark == ";" || mark == "{" || brackets_ < declaringAt_) declaringAt_ = -1;
    if (function_ != nullptr && mark == ",") ++function_->parameters;
    if (brackets_ <= 0) function_ = nullptr;
  }

  Survey& survey_;
  int braces_ = 0;
  int brackets_ = 0;
  int declaringAt_ = -1;                  // The bracket depth at which a comma starts another declared name.
  bool inBlock_ = false;                  // The members of an interface block are globals too.
  Survey::Function* function_ = nullptr;  // The function whose parameter list is being read.
};

bool hasVersionDirective(std::string_view text) {
  for (std::size_t word = text.find("version"); word != std::string_view::npos; word = text.find("version", word + 1)) {
    const std::size_t hash = word == 0 ? std::string_view::npos : text.find_last_not_of(" \t", word - 1);
    if (hash == std::string_view::npos || text[hash] != '#') continue;
    const std::size_t before = hash == 0 ? std::string_view::npos : text.find_last_not_of(" \t", hash - 1);
    if (before == std::string_view::npos || text[before] == '\n') return true;
  }
  return false;
}

}  // namespace

const Survey::Function* Survey::function(std::string_view name) const {
  const auto found = functions.find(name);
  return found == functions.end() ? nullptr : &found->second;
}

Survey surveyShader(const CompileRequest& request) {
  Survey survey;
  SourceSet sources;
  std::vector<FileId> files;
  for (const SourceFile& file : request.files) {
    files.push_back(sources.add(file));
    survey.hasVersionLine = survey.hasVersionLine || hasVersionDirective(file.code());
  }
  Diagnostics ignored;
  const Preprocessed text = preprocess(sources, files, request.preprocessor, {}, ignored);
  survey.version = text.version;
  for (const auto& [name, macro] : text.macros) survey.macros.insert(name);
  Surveyor(survey).read(text.tokens);
  return survey;
}

}  // namespace fragstep
