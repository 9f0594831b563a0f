#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/json.h"

namespace tinygltf {
class Model;
}

namespace fragstep {

bool looksLikeGltf(std::string_view bytes);

// The geometry of a glTF or GLB file, with every index and range checked. Pictures, materials and animations are never
// read, so a fault in them does no harm. Each function throws InputError.
class GltfFile {
 public:
  GltfFile(std::string_view bytes, std::string path);  // `bytes` must outlive the object.
  ~GltfFile();
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;

  const tinygltf::Model& model() const { return *model_; }
  const std::string& path() const { return path_; }
  std::vector<std::string> bufferFiles() const;  // Those that have been read.

  template <class Item>
  const Item& at(const std::vector<Item>& list, int index, std::string_view what) const {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) failToFind(what, index, list.size());
    return list[static_cast<std::size_t>(index)];
  }

  std::size_t countOf(int accessor) const;
  // `most` numbers for each element, of which the accessor must have `least`. Any others are 1.
  std::vector<float> floats(int accessor, std::size_t least, std::size_t most);
  std::vector<std::uint32_t> indices(int accessor);

  [[noreturn]] void fail(const std::string& message) const;

 private:
  [[noreturn]] void failToFind(std::string_view what, int index, std::size_t count) const;
  std::string_view splitGlb(std::string_view bytes);  // Gives the JSON chunk.
  Json geometrySections(Json root);
  std::string_view outsideBuffer(const std::string& uri);
  std::string_view bufferBytes(int buffer);
  std::string_view viewBytes(int view);
  template <class Visit>
  void forEachNumber(int accessor, const Visit& visit);

  std::string path_;
  std::unique_ptr<tinygltf::Model> model_;
  std::optional<std::string_view> binaryChunk_;
  struct Buffer {
    std::string uri;
    std::optional<std::size_t> decoded;  // For a data URI: the index among the model's buffers.
  };
  std::vector<Buffer> buffers_;
  std::map<std::string, std::string> outsideFiles_;  // Their bytes, by path.
  std::map<std::string, std::string_view> bytesOfUris_;
  std::size_t outsideBytes_ = 0;
};

}  // namespace fragstep
