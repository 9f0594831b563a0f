#include "interpreter/scene/meshes/formats/obj.h"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <streambuf>
#include <string_view>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/meshes/formats/polygons.h"
#include "interpreter/scene/meshes/mesh_limits.h"
#include "interpreter/scene/meshes/surface.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

// The text as a stream. tinyobjloader reads nonsense as zero and gives no places, so its callbacks ask here for the
// line that was just read.
class ObjText : public std::streambuf {
 public:
  ObjText(std::string text, std::string path) : text_(std::move(text)), path_(std::move(path)) {
    text_ += '\n';
    joinContinuedLines();
    rewind();
  }

  void rewind() { setg(text_.data(), text_.data(), text_.data() + text_.size()); }
  std::size_t offset() const { return static_cast<std::size_t>(gptr() - eback()) - 1; }  // Of the line's end.

  // The line's words after its keyword, up to any comment.
  std::span<const std::string_view> fields() {
    fields_.clear();
    const char* at = text_.data() + startOfLine(offset());
    while (*at != '\n' && *at != '#') {
      const char* start = at;
      while (*at != ' ' && *at != '\t' && *at != '\n' && (*at != '#' || at[-1] == '.')) ++at;
      if (at == start) {
        ++at;
      } else {
        fields_.emplace_back(start, static_cast<std::size_t>(at - start));
      }
    }
    return std::span(fields_).subspan(1);
  }

  // Moves to the next line with this keyword of one letter, for the elements that the library has no callback for.
  bool seek(char keyword) {
    for (std::size_t start = offset() + 1; start < text_.size();) {
      const std::size_t end = text_.find('\n', start);
      const std::string_view line = trimmed(std::string_view(text_).substr(start, end - start));
      start = end + 1;
      setg(eback(), eback() + start, egptr());
      if (line.size() > 1 && line[0] == keyword && (line[1] == ' ' || line[1] == '\t')) return true;
    }
    return false;
  }

  [[noreturn]] void fail(const std::string& message) const { failAt(offset(), message); }
  [[noreturn]] void failAt(std::size_t at, const std::string& message) const {
    const auto breaks = std::ranges::count(std::string_view(text_).substr(0, at), '\n') +
                        (std::ranges::lower_bound(joins_, at) - joins_.begin());
    throw InputError(Place{path_, static_cast<int>(breaks) + 1}, message);
  }
  const std::string& path() const { return path_; }

 private:
  std::size_t startOfLine(std::size_t end) const { return end == 0 ? 0 : text_.rfind('\n', end - 1) + 1; }

  void joinContinuedLines() {
    std::size_t joinedTo = 0;
    for (std::size_t at = text_.find("\\\n"); at < text_.size() - 2; at = text_.find("\\\n", at + 2)) {
      // A comment or a name may end in a Windows path's backslash.
      const bool continues = joinedTo != 0 && text_.find('\n', joinedTo) > at;
      const char keyword = continues ? 'f' : text_[text_.find_first_not_of(" \t", startOfLine(at))];
      if (keyword != 'f' && keyword != 'v' && keyword != 'l' && keyword != 'p') continue;
      text_[at] = text_[at + 1] = ' ';
      joins_.push_back(at);
      joinedTo = at + 1;
    }
  }

  std::string text_;
  std::string path_;
  std::vector<std::size_t> joins_;
  std::vector<std::string_view> fields_;
};

constexpr std::uint32_t kAbsentIndex = ~std::uint32_t{0};

struct ObjCorner {
  std::uint32_t position = kAbsentIndex;
  std::uint32_t uv = kAbsentIndex;
  std::uint32_t normal = kAbsentIndex;

  auto operator<=>(const ObjCorner&) const = default;
};

std::string quotedField(std::string_view field) {
  const bool printable = std::ranges::all_of(field, [](char letter) { return letter > ' ' && letter <= '~'; });
  return printable && field.size() <= 40 ? fmt::format("'{}'", field) : "other text";
}

// Digits with at most a sign and a point, which the library is sure to have read rightly.
bool isPlainDecimal(std::string_view field) {
  int digits = 0;
  int points = 0;
  for (const char letter : field.substr(field[0] == '-' ? 1 : 0)) {
    if (letter != '.' && (letter < '0' || letter > '9')) return false;
    ++(letter == '.' ? points : digits);
  }
  return digits > 0 && digits < 30 && points < 2;
}

// Such as "1", "1/2", "-1//-1" or "1/2/3", with no number too long for an int.
bool isObjCorner(std::string_view field) {
  int digits = 0;
  int slashes = 0;
  for (std::size_t at = 0; at < field.size(); ++at) {
    const bool startsNumber = at == 0 || field[at - 1] == '/';
    if (field[at] == '/' && at > 0) {
      digits = 0;
      ++slashes;
    } else if (field[at] >= '0' && field[at] <= '9') {
      ++digits;
    } else if (field[at] != '-' || !startsNumber) {
      return false;
    }
    if (digits > 9 || slashes > 2) return false;
  }
  return true;
}

class ObjReader {
 public:
  ObjReader(std::string text, const std::string& path) : text_(std::move(text), path) {}

  Mesh read() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, float x, float y, float z, float) { of(self).addPosition({x, y, z}); };
    callbacks.normal_cb = [](void* self, float x, float y, float z) { of(self).addNormal({x, y, z}); };
    callbacks.texcoord_cb = [](void* self, float u, float v, float) { of(self).addUv({u, v}); };
    callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      of(self).addFace({corners, static_cast<std::size_t>(count)});
    };
    std::istream stream(&text_);
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
    if (mesh_.positions.empty())
      throw InputError(text_.path(), "this is no OBJ mesh: it has no line that starts with 'v'");
    checkReach(positionReach_, mesh_.positions.size());
    checkReach(uvReach_, uvs_.size());
    checkReach(normalReach_, normals_.size());
    scaleByteColours();
    if (!mesh_.colours.empty()) mesh_.colours.resize(mesh_.positions.size(), {1, 1, 1, 1});
    if (faceSizes_.empty()) addLinesOrPoints();
    cutFaces(numberVertices());
    makeNormals(mesh_, places_, MadeNormals::SmoothWithCreases, text_.path());
    return std::move(mesh_);
  }

 private:
  // The highest index into a list. It is checked at the end, since a face may come before its vertices.
  struct Reach {
    std::string_view what;
    std::size_t index = 0;
    std::size_t offset = 0;
  };

  static ObjReader& of(void* self) { return *static_cast<ObjReader*>(self); }

  float number(std::string_view field) const {
    // Microsoft's C library prints NaN in these ways, and exporters write it for a face of no area.
    for (const std::string_view nan : {"1.#IND", "1.#QNAN", "nan(ind)"}) {
      if (field.find(nan) < 2) return std::numeric_limits<float>::quiet_NaN();
    }
    const std::optional<double> value = readNumber(field);
    if (!value) text_.fail("expected a number, but found " + quotedField(field));
    return static_cast<float>(*value);
  }

  // Checks the numbers that the library read, and reads again those that it may not know, such as "nan".
  std::span<const std::string_view> checkNumbers(std::span<float> numbers, std::size_t least, const Reach& list) {
    const std::span<const std::string_view> fields = text_.fields();
    if (fields.size() < least) {
      text_.fail(fmt::format("a {} needs {} numbers, but this has {}", list.what, least, fields.size()));
    }
    for (std::size_t at = 0; at < std::min(numbers.size(), fields.size()); ++at) {
      if (!isPlainDecimal(fields[at])) numbers[at] = number(fields[at]);
    }
    checkMeshSize(std::max({mesh_.positions.size(), uvs_.size(), normals_.size()}), 0, text_.path());
    return fields;
  }

  void addPosition(std::array<float, 3> position) {
    const std::span<const std::string_view> fields = checkNumbers(position, 3, positionReach_);
    if (fields.size() >= 6) {
      mesh_.colours.resize(mesh_.positions.size(), {1, 1, 1, 1});
      mesh_.colours.push_back(
          {number(fields[3]), number(fields[4]), number(fields[5]), fields.size() > 6 ? number(fields[6]) : 1});
    }
    mesh_.positions.push_back(position);
  }

  void addNormal(std::array<float, 3> normal) {
    checkNumbers(normal, 3, normalReach_);
    normals_.push_back(normal);
  }

  void addUv(std::array<float, 2> uv) {
    checkNumbers(uv, 1, uvReach_);
    uvs_.push_back(uv);
  }

  // Scanners write colours as whole numbers up to 255.
  void scaleByteColours() {
    bool large = false;
    for (const std::array<float, 4>& colour : mesh_.colours) {
      for (const float part : colour) {
        if (!(part >= 0 && part <= 255) || part != static_cast<float>(static_cast<int>(part))) return;
        large |= part > 1;
      }
    }
    if (!large) return;
    for (std::array<float, 4>& colour : mesh_.colours) {
      colour = {colour[0] / 255, colour[1] / 255, colour[2] / 255, colour[3] > 1 ? colour[3] / 255 : colour[3]};
    }
  }

  std::uint32_t resolve(std::int64_t index, std::size_t count, Reach& reach) {
    if (index == 0) return kAbsentIndex;
    if (index < 0) {
      const auto back = static_cast<std::size_t>(-index);
      if (back > count)
        text_.fail(fmt::format("this names {} {}, but only {} come before it", reach.what, index, count));
      return static_cast<std::uint32_t>(count - back);
    }
    if (static_cast<std::size_t>(index) > reach.index)
      reach = {reach.what, static_cast<std::size_t>(index), text_.offset()};
    return static_cast<std::uint32_t>(index - 1);
  }

  void checkReach(const Reach& reach, std::size_t count) const {
    if (reach.index <= count) return;
    text_.failAt(reach.offset, fmt::format("this names {} {}, but the file has {}", reach.what, reach.index, count));
  }

  std::uint32_t resolvePosition(std::string_view field, std::int64_t index) {
    if (!isObjCorner(field)) text_.fail("expected a corner such as 1, 1/2 or 1/2/3, but found " + quotedField(field));
    if (index == 0) text_.fail("this names vertex 0, but an OBJ file counts from 1");
    return resolve(index, mesh_.positions.size(), positionReach_);
  }

  void addFace(std::span<const tinyobj::index_t> indices) {
    const std::span<const std::string_view> fields = text_.fields();
    if (fields.size() < 3) text_.fail(fmt::format("a face needs 3 corners, but this has {}", fields.size()));
    triangles_ += fields.size() - 2;
    checkMeshSize(0, triangles_, text_.path());
    for (std::size_t at = 0; at < fields.size(); ++at) {
      const tinyobj::index_t index = at < indices.size() ? indices[at] : tinyobj::index_t{};
      corners_.push_back({resolvePosition(fields[at], index.vertex_index),
                          resolve(index.texcoord_index, uvs_.size(), uvReach_),
                          resolve(index.normal_index, normals_.size(), normalReach_)});
    }
    faceSizes_.push_back(static_cast<std::uint32_t>(fields.size()));
  }

  void addElements(char keyword) {
    text_.rewind();
    while (text_.seek(keyword)) {
      std::uint32_t previous = kAbsentIndex;
      for (const std::string_view field : text_.fields()) {
        const std::optional<std::int64_t> index =
            readWholeNumber(field.substr(0, field.find('/')), INT32_MIN, INT32_MAX);
        const std::uint32_t vertex = resolvePosition(field, index.value_or(0));
        if (keyword == 'p') mesh_.indices.push_back(vertex);
        if (keyword == 'l' && previous != kAbsentIndex) mesh_.indices.insert(mesh_.indices.end(), {previous, vertex});
        previous = vertex;
        checkMeshSize(0, mesh_.primitives(), text_.path());
      }
    }
    checkReach(positionReach_, mesh_.positions.size());
  }

  void addLinesOrPoints() {
    mesh_.corners = 2;
    addElements('l');
    if (!mesh_.indices.empty()) return;
    mesh_.corners = 1;
    addElements('p');
    if (!mesh_.indices.empty()) return;
    mesh_.indices.resize(mesh_.positions.size());
    std::iota(mesh_.indices.begin(), mesh_.indices.end(), 0U);
    mesh_.notes.push_back({.severity = Severity::Note,
                           .place = {text_.path()},
                           .message = "the file has no faces, so its vertices are drawn as points"});
  }

  // Gives the vertex of each corner. Vertex N is the file's position N as the first face to use it pairs it with a
  // coordinate and a normal; its other pairings follow the last position.
  std::vector<std::uint32_t> numberVertices() {
    std::vector<ObjCorner> vertices(mesh_.positions.size());
    std::vector<std::uint32_t> numbers(corners_.size());
    std::vector<std::uint32_t> others;
    for (std::uint32_t at = 0; at < corners_.size(); ++at) {
      const ObjCorner& corner = corners_[at];
      if (vertices[corner.position].position == kAbsentIndex) vertices[corner.position] = corner;
      if (vertices[corner.position] != corner) others.push_back(at);
      numbers[at] = corner.position;
    }
    std::ranges::sort(others, {}, [&](std::uint32_t at) { return corners_[at]; });
    for (const std::uint32_t at : others) {
      if (vertices.back() != corners_[at]) vertices.push_back(corners_[at]);
      numbers[at] = static_cast<std::uint32_t>(vertices.size() - 1);
    }
    checkMeshSize(vertices.size(), 0, text_.path());
    corners_ = std::vector<ObjCorner>();
    fillVertices(vertices);
    return numbers;
  }

  void fillVertices(std::span<const ObjCorner> vertices) {
    const bool normalsByPosition = faceSizes_.empty() && normals_.size() == vertices.size();  // A point cloud's.
    mesh_.positions.resize(vertices.size());
    mesh_.normals.resize(vertices.size());
    if (!mesh_.colours.empty()) mesh_.colours.resize(vertices.size());
    if (!uvs_.empty()) mesh_.uvs.resize(vertices.size());
    places_.assign(vertices.size(), kKeepsNormal);
    for (std::uint32_t at = 0; at < vertices.size(); ++at) {
      const ObjCorner& vertex = vertices[at];
      const std::uint32_t position = std::min(vertex.position, at);
      const std::uint32_t normal = normalsByPosition ? at : vertex.normal;
      mesh_.positions[at] = mesh_.positions[position];
      if (!mesh_.colours.empty()) mesh_.colours[at] = mesh_.colours[position];
      if (vertex.uv != kAbsentIndex) mesh_.uvs[at] = uvs_[vertex.uv];
      if (normal == kAbsentIndex) {
        places_[at] = position;
      } else {
        mesh_.normals[at] = normals_[normal];
      }
    }
  }

  void cutFaces(std::span<const std::uint32_t> vertices) {
    PolygonCutter cutter;
    mesh_.indices.reserve(3 * triangles_);
    for (const std::uint32_t size : faceSizes_) {
      if (!cutter.cut(vertices.first(size), mesh_.positions, mesh_.indices)) {
        throw InputError(
            text_.path(),
            fmt::format(
                "cutting the concave polygons takes more than the limit of {} tests; export the mesh as triangles",
                limits::kPolygonTests));
      }
      vertices = vertices.subspan(size);
    }
  }

  ObjText text_;
  Mesh mesh_;
  std::vector<std::array<float, 2>> uvs_;
  std::vector<std::array<float, 3>> normals_;
  std::vector<ObjCorner> corners_;
  std::vector<std::uint32_t> faceSizes_;
  std::vector<std::uint32_t> places_;  // For makeNormals.
  std::size_t triangles_ = 0;
  Reach positionReach_{"vertex"};
  Reach uvReach_{"texture coordinate"};
  Reach normalReach_{"normal"};
};

}  // namespace

Mesh readObj(std::string text, const std::string& path) { return ObjReader(std::move(text), path).read(); }

}  // namespace fragstep
