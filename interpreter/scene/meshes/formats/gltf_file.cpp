#include "interpreter/scene/meshes/formats/gltf_file.h"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/source/encoding.h"
#include "core/source/json_scanner.h"
#include "core/support/error.h"
#include "core/support/uri.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/meshes/mesh_limits.h"

namespace fragstep {
namespace {

template <class Number>
Number storedNumber(const char* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

template <class Integer>
double storedInteger(const char* bytes, bool normalised) {
  const double value = storedNumber<Integer>(bytes);
  return normalised ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

double gltfComponent(const char* bytes, int type, bool normalised) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return storedInteger<std::int8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return storedInteger<std::uint8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return storedInteger<std::int16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return storedInteger<std::uint16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return storedInteger<std::uint32_t>(bytes, normalised);
    default: return storedNumber<float>(bytes);
  }
}

bool isGltfIndexType(int type) {
  return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

std::size_t gltfComponentBytes(int type) {
  return static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(type)));
}

std::size_t gltfComponents(const tinygltf::Accessor& accessor) {
  return static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)));
}

// tinygltf takes a value of the wrong type for an absent one, which would draw a wrong mesh without a word.
void checkGltfMembers(Json& value, const std::string& pointer, const GltfFile& file) {
  constexpr std::array<std::string_view, 18> kWholeKeys{
      "buffer",        "bufferView", "byteLength", "byteOffset", "byteStride", "children",
      "componentType", "count",      "indices",    "mesh",       "mode",       "nodes",
      "scene",         "POSITION",   "NORMAL",     "TANGENT",    "TEXCOORD_0", "COLOR_0"};
  constexpr std::array<std::pair<std::string_view, std::size_t>, 4> kListKeys{
      {{"matrix", 16}, {"translation", 3}, {"rotation", 4}, {"scale", 3}}};
  const auto isWhole = [](const Json& number) {
    return number.is_number_unsigned() && number.get<std::uint64_t>() <= std::numeric_limits<int>::max();
  };
  for (std::size_t index = 0; value.is_array() && index < value.size(); ++index) {
    if (value[index].is_object()) checkGltfMembers(value[index], fmt::format("{}/{}", pointer, index), file);
  }
  if (!value.is_object()) return;
  for (const char* unused : {"extras", "extensions", "min", "max", "name"}) value.erase(unused);
  for (auto member = value.begin(); member != value.end(); ++member) {
    const std::string& key = member.key();
    const bool isSection = (pointer.empty() && key == "nodes") || (key == "indices" && pointer.ends_with("/sparse"));
    const auto list = std::ranges::find(kListKeys, key, &std::pair<std::string_view, std::size_t>::first);
    if (list != kListKeys.end()) {
      if (!member->is_array() || member->size() != list->second ||
          !std::all_of(member->begin(), member->end(), [](const Json& item) { return item.is_number(); })) {
        file.fail(fmt::format("{}/{} must be a list of {} numbers", pointer, key, list->second));
      }
    } else if (!isSection && std::ranges::count(kWholeKeys, key) > 0) {
      const bool isList = key == "children" || key == "nodes";
      if (isList ? !member->is_array() || !std::all_of(member->begin(), member->end(), isWhole) : !isWhole(*member)) {
        file.fail(fmt::format("{}/{} must be {}", pointer, key,
                              isList ? "a list of indices" : "a whole number from 0 to 2147483647"));
      }
    } else if (member->is_structured()) {
      checkGltfMembers(*member, pointer + "/" + key.substr(0, 40), file);
    }
  }
}

}  // namespace

bool looksLikeGltf(std::string_view bytes) {
  return bytes.starts_with("glTF") || looksLikeJson(decodeText(bytes.substr(0, 256)).text);
}

GltfFile::GltfFile(std::string_view bytes, std::string path)
    : path_(std::move(path)), model_(std::make_unique<tinygltf::Model>()) {
  if (bytes.starts_with("glTF")) bytes = splitGlb(bytes);
  checkFileSize(path_, bytes.size(), limits::kGltfJsonBytes, "a glTF's JSON");
  const auto values = std::ranges::count_if(bytes, [](char byte) { return byte == ',' || byte == '{' || byte == '['; });
  if (static_cast<std::size_t>(values) > limits::kGltfJsonValues) {
    fail(fmt::format("the JSON has more than the limit of {} values", limits::kGltfJsonValues));
  }
  const std::string text = compactJson(geometrySections(parseJson(decodeText(bytes).text, path_)));
  std::string error;
  std::string warning;
  const bool loaded = tinygltf::TinyGLTF().LoadASCIIFromString(
      model_.get(), &error, &warning, text.data(), static_cast<unsigned>(text.size()), "", tinygltf::NO_REQUIRE);
  if (error.starts_with("Failed to decode 'uri'"))
    fail("a buffer's data URI does not hold 'byteLength' bytes in base64");
  if (!loaded || !error.empty()) fail("the glTF is damaged: " + error.substr(0, error.find('\n')));
}

GltfFile::~GltfFile() = default;

void GltfFile::fail(const std::string& message) const { throw InputError(path_, message); }

void GltfFile::failToFind(std::string_view what, int index, std::size_t count) const {
  fail(fmt::format("{} {} is named, but the file has {}", what, index, count));
}

std::string_view GltfFile::splitGlb(std::string_view bytes) {
  const auto take = [&](std::size_t count) {
    if (count > bytes.size()) fail("the GLB file is cut short");
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
  };
  const auto takeWord = [&] { return storedNumber<std::uint32_t>(&take(4).front()); };
  const auto takeChunk = [&](std::string_view type) {
    const std::uint32_t size = takeWord();
    return take(4) == type ? std::optional(take(size)) : std::nullopt;
  };
  take(4);
  if (const std::uint32_t version = takeWord(); version != 2)
    fail(fmt::format("this is GLB version {}; only 2 is read", version));
  take(4);
  const std::optional<std::string_view> json = takeChunk("JSON");
  if (!json) fail("the GLB file does not start with a JSON chunk");
  if (bytes.size() >= 8) binaryChunk_ = takeChunk({"BIN\0", 4});
  return *json;
}

// Only data URIs are left to tinygltf: it would read any file that a buffer names.
Json GltfFile::geometrySections(Json root) {
  if (!root.is_object() || !root["asset"].is_object()) fail("this JSON is no glTF: it has no 'asset'");
  const Json version = root["asset"]["version"];
  if (!version.is_string() || !version.get<std::string>().starts_with("2.")) fail("only version 2 of glTF is read");
  for (const Json& extension : root["extensionsRequired"]) {
    const std::string name = extension.is_string() ? extension.get<std::string>() : "";
    if (name == "KHR_draco_mesh_compression" || name == "EXT_meshopt_compression" ||
        name == "KHR_meshopt_compression") {
      fail(fmt::format("the mesh is compressed with {} ({}), which is not read; export it without compression",
                       name.find("draco") == std::string::npos ? "meshopt" : "Draco", name));
    }
  }
  Json kept = {{"buffers", Json::array()}};
  for (const char* section : {"accessors", "bufferViews", "meshes", "nodes", "scenes", "scene", "extensionsUsed"}) {
    if (!root.contains(section)) continue;
    if (root[section].size() > limits::kGltfItems)
      fail(fmt::format("'{}' has more than the limit of {} items", section, limits::kGltfItems));
    kept[section] = std::move(root[section]);
  }
  for (Json& buffer : root["buffers"]) {
    if (!buffer.is_object()) fail("a buffer is no object");
    std::string uri = buffer["uri"].is_string() ? std::move(buffer["uri"].get_ref<std::string&>()) : "";
    if (!uri.starts_with("data:")) {
      buffers_.push_back({std::move(uri)});
      continue;
    }
    buffers_.push_back({.decoded = kept["buffers"].size()});
    // Exporters give many media types, of which tinygltf knows few.
    uri.replace(0, uri.find(','), "data:application/octet-stream;base64");
    if (uri.find(',') == std::string::npos) uri += ',';
    kept["buffers"].push_back({{"byteLength", buffer["byteLength"]}, {"uri", std::move(uri)}});
  }
  checkGltfMembers(kept, "", *this);
  return kept;
}

std::string_view GltfFile::outsideBuffer(const std::string& uri) {
  const std::string name = percentDecoded(uri);
  if (name.size() > limits::kTokenBytes || name.find('\0') != std::string::npos)
    fail("a buffer's 'uri' is no file name");
  if (uri.find("://") != std::string::npos)
    fail(fmt::format("the buffer '{}' is an address; only files beside the mesh are read", uri));
  const std::string file = joinPath(folderOf(path_), name);
  const std::string real = canonicalPath(file);
  if (real.empty()) fail(fmt::format("its buffer '{}' is missing; a .gltf needs its .bin file beside it", name));
  // A mesh that someone sent must not draw a private file into a picture or a trace.
  const auto liesUnder = [&](const std::string& folder) {
    std::string above = folderOf(real);
    while (above != folder && !withoutRoot(above).empty()) above = folderOf(above);
    return above == folder;
  };
  if (!liesUnder(canonicalPath(folderOf(absolutePath(path_)))) && !liesUnder(folderOf(canonicalPath(path_)))) {
    fail(fmt::format("the buffer '{}' lies outside the mesh's folder, so it is not read", name));
  }
  const auto [entry, isNew] = outsideFiles_.try_emplace(real);
  if (isNew) {
    entry->second = readFile(file, limits::kMeshFileBytes, "a mesh");
    checkFileSize(path_, outsideBytes_ += entry->second.size(), limits::kMeshFileBytes, "a glTF's buffers");
  }
  return entry->second;
}

std::vector<std::string> GltfFile::bufferFiles() const {
  std::vector<std::string> files;
  for (const auto& [file, bytes] : outsideFiles_) files.push_back(file);
  return files;
}

std::string_view GltfFile::bufferBytes(int index) {
  const Buffer& buffer = at(buffers_, index, "buffer");
  if (buffer.decoded) {
    const std::vector<unsigned char>& data = model_->buffers[*buffer.decoded].data;
    return {reinterpret_cast<const char*>(data.data()), data.size()};
  }
  if (buffer.uri.empty()) {
    if (index != 0 || !binaryChunk_) fail(fmt::format("buffer {} has no 'uri', and no data in the file", index));
    return *binaryChunk_;
  }
  const auto known = bytesOfUris_.find(buffer.uri);
  return known != bytesOfUris_.end() ? known->second : bytesOfUris_[buffer.uri] = outsideBuffer(buffer.uri);
}

std::string_view GltfFile::viewBytes(int index) {
  const tinygltf::BufferView& view = at(model_->bufferViews, index, "buffer view");
  const std::string_view bytes = bufferBytes(view.buffer);
  if (view.byteOffset + view.byteLength > bytes.size()) {
    fail(fmt::format("buffer view {} ends at byte {}, but its buffer has {}", index, view.byteOffset + view.byteLength,
                     bytes.size()));
  }
  return bytes.substr(view.byteOffset, view.byteLength);
}

std::size_t GltfFile::countOf(int accessor) const { return at(model_->accessors, accessor, "accessor").count; }

// Calls visit(element, component, number), for the accessor's own numbers and then for its sparse ones.
template <class Visit>
void GltfFile::forEachNumber(int index, const Visit& visit) {
  const tinygltf::Accessor& accessor = at(model_->accessors, index, "accessor");
  const int type = accessor.componentType;
  if (type > TINYGLTF_COMPONENT_TYPE_FLOAT || type == TINYGLTF_COMPONENT_TYPE_INT) {
    fail(fmt::format("accessor {} has the component type {}, which glTF does not allow", index, type));
  }
  const std::size_t componentBytes = gltfComponentBytes(type);
  const std::size_t components = gltfComponents(accessor);
  const std::size_t size = componentBytes * components;
  const auto range = [&](int view, std::size_t offset, std::uint64_t length) {
    const std::string_view bytes = viewBytes(view);
    if (offset + length > bytes.size())
      fail(fmt::format("accessor {} reaches past the end of buffer view {}", index, view));
    return bytes.substr(offset).data();
  };
  const auto visitElement = [&](std::size_t element, const char* bytes) {
    for (std::size_t component = 0; component < components; ++component) {
      visit(element, component, gltfComponent(bytes + component * componentBytes, type, accessor.normalized));
    }
  };
  if (accessor.bufferView >= 0 && accessor.count > 0) {
    const std::size_t given = at(model_->bufferViews, accessor.bufferView, "buffer view").byteStride;
    if (given != 0 && given < size)
      fail(fmt::format("the elements of accessor {} are longer than their stride", index));
    const std::size_t stride = std::max(given, size);
    const char* bytes =
        range(accessor.bufferView, accessor.byteOffset, std::uint64_t{stride} * (accessor.count - 1) + size);
    for (std::size_t element = 0; element < accessor.count; ++element) visitElement(element, bytes + element * stride);
  }
  if (!accessor.sparse.isSparse) return;
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  if (count > accessor.count || !isGltfIndexType(sparse.indices.componentType))
    fail(fmt::format("the sparse part of accessor {} is damaged", index));
  const std::size_t indexBytes = gltfComponentBytes(sparse.indices.componentType);
  const char* elements =
      range(sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count * indexBytes);
  const char* values =
      range(sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count * size);
  for (std::size_t entry = 0; entry < count; ++entry) {
    const auto element =
        static_cast<std::size_t>(gltfComponent(elements + entry * indexBytes, sparse.indices.componentType, false));
    if (element >= accessor.count)
      fail(fmt::format("accessor {} has {} elements, but replaces element {}", index, accessor.count, element));
    visitElement(element, values + entry * size);
  }
}

std::vector<float> GltfFile::floats(int index, std::size_t least, std::size_t most) {
  const tinygltf::Accessor& accessor = at(model_->accessors, index, "accessor");
  const std::size_t components = gltfComponents(accessor);
  if (components < least || components > most) {
    fail(fmt::format("accessor {} has {} components, but its attribute needs {}", index, components, least));
  }
  std::vector<float> numbers(accessor.count * most);
  for (std::size_t last = most - 1; components < most && last < numbers.size(); last += most) numbers[last] = 1;
  forEachNumber(index, [&](std::size_t element, std::size_t component, double number) {
    numbers[element * most + component] = static_cast<float>(number);
  });
  return numbers;
}

std::vector<std::uint32_t> GltfFile::indices(int index) {
  const tinygltf::Accessor& accessor = at(model_->accessors, index, "accessor");
  if (gltfComponents(accessor) != 1 || !isGltfIndexType(accessor.componentType) || accessor.normalized) {
    fail(fmt::format("accessor {} is used for indices, but holds no unsigned whole numbers", index));
  }
  std::vector<std::uint32_t> numbers(accessor.count);
  forEachNumber(index, [&](std::size_t element, std::size_t, double number) {
    numbers[element] = static_cast<std::uint32_t>(number);
  });
  return numbers;
}

}  // namespace fragstep
