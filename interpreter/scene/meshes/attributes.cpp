#include "interpreter/scene/meshes/attributes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "core/ir/stage_names.h"
#include "interpreter/scene/meshes/name_words.h"
#include "interpreter/scene/meshes/space.h"
#include "interpreter/scene/meshes/surface.h"
#include "interpreter/scene/messages.h"
#include "interpreter/scene/play/uniform_table.h"

namespace fragstep {
namespace {

using FeedSource = AttributeFeed::Source;
using MatchReason = AttributeMatch::Reason;

constexpr std::array<std::pair<FeedSource, std::string_view>, 6> kAttributeSpellings{{
    {FeedSource::Positions, " position pos positions xyz "},
    {FeedSource::Normals, " normal norm nor nrm nrml normals "},
    {FeedSource::Uvs,
     " uv uvs texcoord texcoords texturecoord texturecoords texturecoordinate texturecoordinates "
     "tex tc st texuv "},
    {FeedSource::Tangents, " tangent tan tang "},
    {FeedSource::Bitangents, " bitangent binormal bitan "},
    {FeedSource::Colours, " color colour col rgb rgba "},
}};

constexpr std::string_view kAttributeFillers =
    " a i v in vs gl var attr attrib attribute input vert vertex vtx multi local model modelspace object space os mc "
    "0 ";

// Such an attribute's data are not the mesh's, whatever else its name says.
constexpr std::string_view kForeignWords = " instance inst morph target secondary ";

bool listsWord(std::string_view list, const std::string& word) {
  return list.find(" " + word + " ") != std::string_view::npos;
}

std::optional<FeedSource> sourceSpelt(const std::string& spelling) {
  for (const auto& [source, spellings] : kAttributeSpellings) {
    if (listsWord(spellings, spelling)) return source;
  }
  return std::nullopt;
}

std::optional<FeedSource> sourceNamed(std::string_view name) {
  const std::vector<std::string> words = wordsOfName(name);
  std::string spelling;
  for (const std::string& word : words) {
    if (!listsWord(kAttributeFillers, word)) spelling += word;
  }
  const auto isVertex = [](const std::string& word) { return word == "vertex" || word == "vert"; };
  if (spelling.empty() && std::ranges::any_of(words, isVertex)) return FeedSource::Positions;
  return sourceSpelt(spelling);
}

bool isForeignAttribute(const AttributeMatch& match) {
  return std::ranges::any_of(wordsOfName(match.name),
                             [](const std::string& word) { return listsWord(kForeignWords, word); });
}

bool takesMeshData(const ir::Type& type) { return type.isVector() && type.shape().scalar == ir::Scalar::Float; }

void chooseFeed(AttributeMatch& match, const bytecode::Input& input, const AttributeFeeds& given) {
  auto found = given.find(input.name);
  if (found == given.end())
    found = std::ranges::find_if(given, [&](const auto& one) { return ir::isCalled(input, one.first); });
  if (found != given.end()) {
    match.feed = found->second;
    match.reason = MatchReason::Given;
  } else if (input.type.isMatrix()) {
    // A matrix for each instance: the identity leaves the mesh in sight.
    match.feed.numbers.resize(input.type.slots());
    const ir::Shape shape = input.type.shape();
    for (std::size_t at = 0; at < std::min(shape.rows, shape.columns); ++at)
      match.feed.numbers[at * (shape.rows + 1U)] = 1;
  } else if (!takesMeshData(input.type)) {
    return;
  } else if (const std::optional<FeedSource> named = sourceNamed(ir::lastNameOf(input.name))) {
    match.feed.source = *named;
    match.reason = MatchReason::Name;
  } else if (const std::optional<FeedSource> meant = sourceNamed(input.semantic)) {
    match.feed.source = *meant;
    match.reason = MatchReason::Semantic;
  } else if (input.name == "instanceColor") {
    match.feed.numbers.assign(input.type.slots(), 1);
  }
}

// By one word of the name, as in `restPosition` or `uv2`; then by type, in the order of locations.
void guessFeeds(std::vector<AttributeMatch>& matches, const bytecode::Program& program) {
  std::vector<AttributeMatch*> open;
  for (AttributeMatch& match : matches) {
    const bool unknown = match.reason == MatchReason::Nothing && !match.name.starts_with("gl_");
    if (unknown && takesMeshData(match.type) && !isForeignAttribute(match)) open.push_back(&match);
  }
  std::ranges::sort(open, {}, [&](const AttributeMatch* match) {
    return std::pair(static_cast<unsigned>(program.inputs[match->input].location), match->input);
  });
  const auto guess = [](AttributeMatch& match, FeedSource source) {
    match.feed = {source};
    match.reason = MatchReason::Guess;
  };
  for (AttributeMatch* match : open) {
    std::string previous;
    for (const std::string& word : wordsOfName(match->name)) {
      for (const std::string& spelling : {word, std::exchange(previous, word) + word}) {
        if (const std::optional<FeedSource> source = sourceSpelt(spelling)) guess(*match, *source);
      }
    }
  }
  const auto guessByType = [&](FeedSource source, std::uint32_t least, std::uint32_t most) {
    if (std::ranges::any_of(matches, [&](const AttributeMatch& match) { return match.feed.source == source; })) return;
    const auto found = std::ranges::find_if(open, [&](const AttributeMatch* match) {
      return match->reason == MatchReason::Nothing && match->type.slots() >= least && match->type.slots() <= most;
    });
    if (found != open.end()) guess(**found, source);
  };
  guessByType(FeedSource::Positions, 3, 4);
  guessByType(FeedSource::Positions, 2, 2);
  guessByType(FeedSource::Normals, 3, 3);
  guessByType(FeedSource::Uvs, 2, 2);
}

void reportFeed(const AttributeMatch& match, Span span, const Mesh& mesh, Diagnostics& notes) {
  const auto report = [&](Severity severity, ProblemKind kind, const std::string& what) {
    notes.add(span, {.severity = severity,
                     .kind = kind,
                     .message = fmt::format("the attribute '{}' {}", match.name, what),
                     .parts = {match.name}});
  };
  const std::size_t count = match.feed.numbers.size();
  // As with glVertexAttrib, a vector may be given too few numbers.
  if (match.reason == MatchReason::Given && count > 0 &&
      (count > match.type.slots() || (count < match.type.slots() && !match.type.isVector()))) {
    report(
        Severity::Warning, ProblemKind::UnfitValue,
        fmt::format("is a '{}' and takes {}, but was given {} numbers", match.type.name(), match.type.slots(), count));
  }
  if (!match.used) return;
  if (match.reason == MatchReason::Nothing) {
    const std::string_view value = match.type.isMatrix()     ? "the identity"
                                   : count > 0               ? "white"
                                   : match.type.slots() == 4 ? "(0, 0, 0, 1)"
                                                             : "zero";
    report(Severity::Warning, ProblemKind::UnsetAttribute, fmt::format("is no part of a mesh, so it is {}", value));
  } else if ((match.feed.source == FeedSource::Uvs || match.feed.source == FeedSource::FlippedUvs) &&
             mesh.uvs.empty()) {
    report(Severity::Warning, ProblemKind::UnsetAttribute, "is zero, as the mesh has no texture coordinates");
  } else if (match.feed.source == FeedSource::Colours && mesh.colours.empty()) {
    report(Severity::Note, ProblemKind::UnsetAttribute, "is white, as the mesh has no colours");
  } else if (match.reason == MatchReason::Guess) {
    report(Severity::Note, ProblemKind::UnsetAttribute,
           fmt::format("has no usual name, and is guessed to be the mesh's {}", textOf(match.feed)));
  }
}

std::vector<bool> loadedVariables(const bytecode::Program& program) {
  std::vector<bool> loaded(program.variables.size());
  for (const bytecode::Instruction& instruction : program.code) {
    if (instruction.op == bytecode::Op::Load) loaded[program.addresses[instruction.index()].variable] = true;
  }
  return loaded;
}

template <std::size_t kComponents>
Attribute streamOf(const std::vector<std::array<float, kComponents>>& elements, ir::Scalar scalar) {
  if (elements.empty()) return {};
  std::vector<ir::Word> words;
  words.reserve(elements.size() * kComponents);
  for (const std::array<float, kComponents>& element : elements) {
    for (const float value : element) {
      words.push_back(wordOfNumber(value, scalar));
    }
  }
  return {.words = std::make_shared<const std::vector<ir::Word>>(std::move(words)), .components = kComponents};
}

std::vector<std::array<float, 3>> bitangentsOf(const Mesh& mesh) {
  const std::vector<std::array<float, 4>> tangents = tangentsOf(mesh);
  std::vector<std::array<float, 3>> bitangents(tangents.size());
  for (std::size_t at = 0; at < tangents.size(); ++at) {
    const space::Vector across = cross(space::vectorOf(mesh.normals[at]), space::vectorOf(tangents[at]));
    bitangents[at] = (across * tangents[at][3] + space::Vector{}).floats();
  }
  return bitangents;
}

std::vector<std::array<float, 2>> flippedUvsOf(const Mesh& mesh) {
  std::vector<std::array<float, 2>> uvs = mesh.uvs;
  for (std::array<float, 2>& uv : uvs) uv[1] = 1 - uv[1];
  return uvs;
}

Attribute streamOf(const Mesh& mesh, FeedSource source, ir::Scalar scalar) {
  switch (source) {
    case FeedSource::Positions: return streamOf(mesh.positions, scalar);
    case FeedSource::Normals: return streamOf(mesh.normals, scalar);
    case FeedSource::Uvs: return streamOf(mesh.uvs, scalar);
    case FeedSource::FlippedUvs: return streamOf(flippedUvsOf(mesh), scalar);
    case FeedSource::Tangents: return streamOf(tangentsOf(mesh), scalar);
    case FeedSource::Bitangents: return streamOf(bitangentsOf(mesh), scalar);
    case FeedSource::Colours: return streamOf(mesh.colours, scalar);
    case FeedSource::Numbers: break;
  }
  return {};
}

}  // namespace

std::vector<AttributeMatch> matchAttributes(const bytecode::Program& program, const Mesh& mesh,
                                            const AttributeFeeds& given, Diagnostics& notes) {
  const std::vector<bool> loaded = loadedVariables(program);
  std::vector<AttributeMatch> matches;
  std::vector<std::string_view> names;
  for (std::uint32_t index = 0; index < program.inputs.size(); ++index) {
    const bytecode::Input& input = program.inputs[index];
    if (input.role != ir::Input::Role::Attribute) continue;
    matches.push_back({.input = index,
                       .name = input.name,
                       .type = input.type,
                       .used = input.variable == ir::kNone || loaded[input.variable]});
    chooseFeed(matches.back(), input, given);
    names.emplace_back(input.name);
  }
  guessFeeds(matches, program);
  for (const AttributeMatch& match : matches) {
    const ir::VariableId variable = program.inputs[match.input].variable;
    reportFeed(match, variable == ir::kNone ? Span{} : shownSpanOf(program, variable), mesh, notes);
  }
  for (const auto& entry : given) {
    const std::string& name = entry.first;
    const auto isMeant = [&](const AttributeMatch& match) { return ir::isCalled(program.inputs[match.input], name); };
    if (std::ranges::none_of(matches, isMeant)) notes.add({}, unknownNameWarning("attribute", name, names));
  }
  return matches;
}

bool wantsMesh(const ir::Module& fragment) {
  constexpr std::string_view kSpatialWords = " tbn world view eye light ";
  return std::ranges::any_of(fragment.inputs, [&](const ir::Input& input) {
    if (input.role != ir::Input::Role::Varying) return false;
    if (!input.type.isNumeric()) return true;  // An interface block.
    if (input.type.slots() >= 3 && input.semantic.starts_with("NORMAL")) return true;
    return input.type.slots() >= 3 && std::ranges::any_of(wordsOfName(input.name), [&](const std::string& word) {
             const FeedSource source = sourceSpelt(word).value_or(FeedSource::Colours);
             return source != FeedSource::Colours || listsWord(kSpatialWords, word);
           });
  });
}

Geometry geometryOf(const std::shared_ptr<const Mesh>& mesh, const bytecode::Program& program,
                    const std::vector<AttributeMatch>& matches) {
  constexpr std::array kTopologies{Topology::Points, Topology::Lines, Topology::Triangles};
  Geometry geometry{.topology = kTopologies[static_cast<std::size_t>(mesh->corners - 1)],
                    .indices = {mesh, &mesh->indices},
                    .count = static_cast<std::uint32_t>(mesh->indices.size())};
  std::map<std::pair<FeedSource, ir::Scalar>, Attribute> streams;
  for (const AttributeMatch& match : matches) {
    const std::vector<double>& numbers = match.feed.numbers;
    const bool white = match.feed.source == FeedSource::Colours;
    for (const ir::Leaf& leaf : ir::leavesOf(match.type)) {
      const ir::Shape shape = leaf.type.shape();
      const auto [stream, isNew] = streams.try_emplace({match.feed.source, shape.scalar});
      if (isNew) stream->second = streamOf(*mesh, match.feed.source, shape.scalar);
      for (std::uint32_t first = leaf.offset; first < leaf.offset + shape.slots(); first += shape.rows) {
        Attribute attribute = stream->second;
        attribute.firstSlot = program.inputs[match.input].firstSlot + first;
        attribute.slots = shape.rows;
        for (std::uint32_t row = 0; row < shape.rows; ++row) {
          const double missing = white || row == 3 ? 1 : 0;
          attribute.constant[row] =
              wordOfNumber(first + row < numbers.size() ? numbers[first + row] : missing, shape.scalar);
        }
        geometry.attributes.push_back(std::move(attribute));
      }
    }
  }
  return geometry;
}

}  // namespace fragstep
