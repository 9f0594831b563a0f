#include "ui/documents/text_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "core/source/json.h"
#include "core/source/json_scanner.h"
#include "core/source/line_diff.h"
#include "core/support/limits.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"

namespace fragstep {
namespace {

std::string readHomeFile(const TextHome& home) {
  refusePipeOrDevice(home.path);
  if (!isRegularFile(home.path)) throw InputError(home.path, "the file is no longer there");
  return home.pointer.empty() ? readFile(home.path, limits::kSourceBytes, "a shader")
                              : readFile(home.path, limits::kSceneBytes, "a scene");
}

std::string_view bytesOf(LineEnd end) { return end == LineEnd::Lf ? "\n" : end == LineEnd::Cr ? "\r" : "\r\n"; }

std::vector<LineEnd> lineEndsIn(std::string_view bytes, TextEncoding encoding) {
  const std::size_t low = encoding == TextEncoding::Utf16BigEndian ? 1 : 0;
  const std::size_t unit = low == 1 || encoding == TextEncoding::Utf16LittleEndian ? 2 : 1;
  const auto holds = [&](std::size_t at, char wanted) {
    return at + unit <= bytes.size() && bytes[at + low] == wanted && (unit == 1 || bytes[at + 1 - low] == 0);
  };
  std::vector<LineEnd> ends;
  for (std::size_t at = 0; at < bytes.size(); at += unit) {
    if (holds(at, '\n')) ends.push_back(LineEnd::Lf);
    if (!holds(at, '\r')) continue;
    ends.push_back(holds(at + unit, '\n') ? LineEnd::CrLf : LineEnd::Cr);
    if (ends.back() == LineEnd::CrLf) at += unit;
  }
  return ends;
}

std::string withLineEndsOf(std::string_view oldBytes, std::string_view text, LineEnd usual) {
  const DecodedText old = decodeText(oldBytes);
  // A copy may be saved over a file of another kind.
  const auto ends = old.format.lineEnd == usual ? lineEndsIn(oldBytes, old.format.encoding) : std::vector<LineEnd>{};
  const LinePairs map(old.text, text);
  const std::vector<std::string_view> lines = splitIntoLines(text);
  std::string result;
  for (int index = 0; index + 1 < std::ssize(lines); ++index) {
    const int was = map.oldLine(index);
    LineEnd end = was != LinePairs::kAbsent && was < std::ssize(ends) ? ends[was] : usual;
    result += lines[index];
    // CR and then LF would read as a single line end.
    if (end == LineEnd::Lf && result.ends_with('\r')) end = LineEnd::CrLf;
    result += bytesOf(end);
  }
  return result += lines.back();
}

std::string encodeLike(std::string_view oldBytes, std::string_view text, TextFormat format, const std::string& path) {
  const std::string described = describe(format);
  const std::string ended = withLineEndsOf(oldBytes, text, format.lineEnd);
  format.lineEnd = LineEnd::Lf;
  const std::optional<std::string> bytes = encodeText(ended, format);
  // A few Windows-1252 texts are also valid UTF-8, and would come back changed.
  if (bytes && (format.encoding != TextEncoding::Windows1252 || decodeText(*bytes).text == text)) return *bytes;
  int number = 0;
  for (const std::string_view line : splitIntoLines(text)) {
    ++number;
    if (encodeText(line, format)) continue;
    throw UnencodableText(
        path, fmt::format("line {} has a character that this file's format ({}) cannot hold", number, described));
  }
  throw UnencodableText(path, fmt::format("this file's format ({}) cannot hold the text", described));
}

const std::string& stringAt(const Json& root, const TextHome& home) {
  const Json::json_pointer pointer(home.pointer);
  if (!root.contains(pointer) || !root.at(pointer).is_string()) {
    throw InputError(home.path, fmt::format("the file no longer has code at {}", home.pointer));
  }
  return root.at(pointer).get_ref<const std::string&>();
}

std::vector<std::size_t> routeTo(const Json& root, Json::json_pointer pointer) {
  std::vector<std::size_t> route;
  for (; !pointer.empty(); pointer.pop_back()) {
    const Json& parent = root.at(pointer.parent_pointer());
    const std::size_t index =
        parent.is_array() ? std::stoul(pointer.back()) : std::distance(parent.begin(), parent.find(pointer.back()));
    route.insert(route.begin(), index);
  }
  return route;
}

std::string withEmbeddedText(std::string json, const TextHome& home, std::string_view text) {
  const Json root = parseJson(json, home.path);
  const std::string& old = stringAt(root, home);
  TextFormat format = decodeText(old).format;
  format.encoding = TextEncoding::Utf8;
  const Json value = encodeLike(old, text, format, home.path);

  const std::vector<std::size_t> route = routeTo(root, Json::json_pointer(home.pointer));
  std::size_t begin = 0;
  std::size_t end = 0;
  scanJson(json, [&](const JsonToken& token) {
    if (token.kind != JsonToken::Kind::Scalar || !std::ranges::equal(token.route, route)) return true;
    begin = token.offset();
    end = token.textRead.size();
    return false;
  });
  // Escapes keep the file within whatever encoding it has.
  return json.replace(begin, end - begin, value.dump(-1, ' ', true));
}

}  // namespace

DecodedText readStoredText(const TextHome& home) {
  DecodedText file = decodeText(readHomeFile(home));
  if (!home.pointer.empty()) file.text = decodeText(stringAt(parseJson(file.text, home.path), home)).text;
  return file;
}

void writeStoredText(const TextHome& home, std::string_view text, const TextFormat& format) {
  const bool embedded = !home.pointer.empty();
  const std::string old = embedded || isRegularFile(home.path) || isPipeOrDevice(home.path) ? readHomeFile(home) : "";
  const std::string content = embedded ? withEmbeddedText(decodeText(old).text, home, text) : std::string(text);
  writeFile(home.path, encodeLike(old, content, format, home.path));
}

}  // namespace fragstep
