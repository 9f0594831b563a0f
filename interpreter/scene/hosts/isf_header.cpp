#include "interpreter/scene/hosts/isf_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <utility>

#include "core/source/json_node.h"
#include "core/support/error.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/systems/formula.h"

namespace fragstep {
namespace {

struct IsfType {
  std::string_view name;
  std::string_view inGlsl;
  std::size_t components = 0;
  DefaultPicture picture = DefaultPicture::None;
};

constexpr auto kIsfTypes = std::to_array<IsfType>({
    {"event", "bool", 1},
    {"bool", "bool", 1},
    {"long", "int", 1},
    {"float", "float", 1},
    {"point2D", "vec2", 2},
    {"color", "vec4", 4},
    {"image", "sampler2D", 0, DefaultPicture::First},
    {"cube", "samplerCube", 0, DefaultPicture::First},
    {"audio", "sampler2D", 0, DefaultPicture::Waveform},
    {"audioFFT", "sampler2D", 0, DefaultPicture::Spectrum},
});

// The inside of the first block comment, if only blanks and line comments come before it and it opens a JSON object.
std::string_view jsonInFirstComment(std::string_view text) {
  text = trimmed(text);
  while (text.starts_with("//")) text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
  if (!text.starts_with("/*") || !trimmed(text.substr(2)).starts_with('{')) return {};
  text.remove_prefix(2);
  return text.substr(0, text.find("*/"));
}

// JSON forbids a comma after the last item, but many published headers have one.
void blankTrailingCommas(std::string& json) {
  std::size_t comma = std::string::npos;  // If only blanks and comments have followed it.
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json.compare(at, 2, "//") == 0) {
      at = std::min(json.find('\n', at), json.size());
    } else if (std::isspace(static_cast<unsigned char>(json[at])) == 0) {
      if ((json[at] == ']' || json[at] == '}') && comma != std::string::npos) json[comma] = ' ';
      comma = json[at] == ',' ? at : std::string::npos;
      if (json[at] != '"') continue;
      for (++at; at < json.size() && json[at] != '"'; ++at) at += json[at] == '\\' ? 1 : 0;
    }
  }
}

// Files in the wild write a truth as true, 1, "1" or "true".
double isfNumber(const JsonNode& node) {
  if (node.value().is_boolean()) return node.boolean() ? 1 : 0;
  const std::string word = node.isString() ? lowerCase(node.string()) : "";
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  const double number = node.number();
  if (!std::isfinite(number)) node.failToBe("a finite number");
  return number;
}

bool isfFlag(const JsonNode& object, std::string_view key) {
  const std::optional<JsonNode> flag = object.find(key);
  return flag && isfNumber(*flag) > 0;
}

// A lone number fills a vector, and a colour without alpha is opaque.
std::vector<double> isfNumbers(const JsonNode& input, std::string_view key, std::size_t components) {
  const std::optional<JsonNode> node = input.find(key);
  if (!node) return {};
  std::vector<double> numbers;
  if (!node->isList()) numbers.assign(components, isfNumber(*node));
  for (const JsonNode& item : node->isList() ? node->items() : std::vector<JsonNode>{})
    numbers.push_back(isfNumber(item));
  if (components == 4 && numbers.size() == 3) numbers.push_back(1);
  if (numbers.size() < components) node->failToBe(components == 1 ? "a number" : fmt::format("{} numbers", components));
  numbers.resize(components);
  return numbers;
}

std::string isfText(const JsonNode& node) { return node.isString() ? node.string() : compactJson(node.value()); }

std::vector<JsonNode> isfItems(const JsonNode& object, std::string_view key, std::size_t most) {
  const std::optional<JsonNode> list = object.find(key);
  if (!list) return {};
  if (list->value().size() > most) list->fail(fmt::format("'{}' has more than the limit of {} items", key, most));
  return list->isObject() && key != "INPUTS" && key != "PASSES" ? list->members() : list->items();
}

// The name goes into a hidden declaration, so it must be nothing more than a name.
std::string checkedIsfName(const JsonNode& place, std::string name) {
  constexpr std::size_t kLongestName = 256;
  const auto isPlain = [](unsigned char letter) {
    return letter < 128 && (std::isalnum(letter) != 0 || letter == '_');
  };
  if (name.empty() || name.size() > kLongestName || std::isdigit(static_cast<unsigned char>(name.front())) != 0 ||
      !std::ranges::all_of(name, isPlain)) {
    place.fail(fmt::format("'{:.80}' cannot be the name of a variable", name));
  }
  return name;
}

std::string isfName(const JsonNode& node) { return checkedIsfName(node, node.string()); }

const IsfType& isfType(const JsonNode& node) {
  const auto type =
      std::ranges::find_if(kIsfTypes, [&](const IsfType& one) { return sameIgnoringCase(one.name, node.string()); });
  if (type == kIsfTypes.end())
    node.failToBe("event, bool, long, float, point2D, color, image, cube, audio or audioFFT");
  return *type;
}

std::vector<ShaderParameter::Choice> isfChoices(const JsonNode& input) {
  const std::vector<JsonNode> values = isfItems(input, "VALUES", limits::kIsfInputs);
  const std::vector<JsonNode> labels = isfItems(input, "LABELS", limits::kIsfInputs);
  std::vector<ShaderParameter::Choice> choices;
  choices.reserve(values.size());
  for (std::size_t index = 0; index < values.size(); ++index)
    choices.push_back({isfText(index < labels.size() ? labels[index] : values[index]), isfNumber(values[index])});
  return choices;
}

IsfInput readIsfInput(const JsonNode& node, bool isFirstImage) {
  const IsfType& type = isfType(node.at("TYPE"));
  IsfInput input{type.inGlsl,
                 {.name = isfName(node.at("NAME")), .colour = type.name == "color", .picture = type.picture}};
  ShaderParameter& parameter = input.parameter;
  if (const std::optional<JsonNode> label = node.find("LABEL")) parameter.label = isfText(*label);
  if (const std::optional<JsonNode> text = node.find("DESCRIPTION")) parameter.description = isfText(*text);
  if (type.picture == DefaultPicture::First) {
    const bool isMain = parameter.name == "inputImage" || parameter.name == "startImage";
    if (!isMain && (!isFirstImage || parameter.name == "endImage")) parameter.picture = DefaultPicture::Second;
  } else if (type.components == 0) {
    parameter.greatest = isfNumbers(node, "MAX", 1);
  } else {
    parameter.initial = type.name == "event" ? std::vector<double>{0} : isfNumbers(node, "DEFAULT", type.components);
  }
  if (type.components == 0 || type.inGlsl == "bool" || parameter.colour) return input;
  parameter.least = isfNumbers(node, "MIN", type.components);
  parameter.greatest = isfNumbers(node, "MAX", type.components);
  if (type.name == "long") parameter.choices = isfChoices(node);
  return input;
}

// Version 1 also allows a list, whose items have names.
IsfInput readIsfImport(const JsonNode& node) {
  const std::optional<JsonNode> name = node.find("NAME");
  IsfInput input{"sampler2D", {.name = name ? isfName(*name) : checkedIsfName(node, node.key())}};
  const JsonNode path = node.at("PATH");
  if (path.isList() && path.value().size() != 6) path.failToBe("a path, or six for the faces of a cube");
  for (const JsonNode& face : path.isList() ? path.items() : std::vector{path}) input.paths.push_back(face.string());
  const std::optional<JsonNode> type = node.find("TYPE");
  if (path.isList() || (type && isfText(*type) == "cube")) input.type = "samplerCube";
  return input;
}

// The formula is tried here, where a mistake in it still has a place.
std::string isfSideFormula(const JsonNode& node, const std::set<std::string>& variables) {
  const auto valueOf = [&](std::string_view name) {
    return variables.contains(std::string(name)) ? std::optional(1.0) : std::nullopt;
  };
  const FormulaScope scope{valueOf, [](std::string_view /*name*/) { return std::optional<Size>(); },
                           [](std::string_view /*name*/) { return false; }};
  std::size_t values = 0;
  try {
    values = evaluateFormula(isfText(node), scope).size();
  } catch (const InputError& error) {
    node.fail(error.what());
  }
  if (values != 1) node.failToBe("one number or formula");
  return isfText(node);
}

void readIsfBufferOptions(const JsonNode& node, const std::set<std::string>& variables, IsfPass& pass) {
  if (const std::optional<JsonNode> width = node.find("WIDTH")) pass.width = isfSideFormula(*width, variables);
  if (const std::optional<JsonNode> height = node.find("HEIGHT")) pass.height = isfSideFormula(*height, variables);
  pass.holdsFloats = pass.holdsFloats || isfFlag(node, "FLOAT");
}

std::vector<IsfPass> readIsfPasses(const JsonNode& root) {
  const std::vector<JsonNode> persistentInVersion1 = isfItems(root, "PERSISTENT_BUFFERS", limits::kIsfPasses);
  std::set<std::string> variables{"$WIDTH", "$HEIGHT"};
  for (const JsonNode& input : isfItems(root, "INPUTS", limits::kIsfInputs)) {
    if (isfType(input.at("TYPE")).components > 0) variables.insert("$" + input.at("NAME").string());
  }
  std::vector<IsfPass> passes;
  for (const JsonNode& node : isfItems(root, "PASSES", limits::kIsfPasses)) {
    IsfPass pass{.persistent = isfFlag(node, "PERSISTENT")};
    const std::optional<JsonNode> target = node.find("TARGET");
    if (target && !target->string().empty()) pass.target = isfName(*target);
    for (const JsonNode& buffer : persistentInVersion1) {
      if ((buffer.isString() ? buffer.string() : buffer.key()) != pass.target) continue;
      pass.persistent = true;
      if (buffer.isObject()) readIsfBufferOptions(buffer, variables, pass);
    }
    readIsfBufferOptions(node, variables, pass);
    passes.push_back(std::move(pass));
  }
  return passes;
}

}  // namespace

bool startsWithIsfHeader(std::string_view text) {
  const std::string_view json = jsonInFirstComment(text);
  const auto isIn = [](std::string_view where) {
    return [where](std::string_view word) { return where.find(word) != std::string_view::npos; };
  };
  return !json.empty() && (std::ranges::any_of(std::array{"\"ISFVSN\"", "\"INPUTS\"", "\"CATEGORIES\""}, isIn(json)) ||
                           std::ranges::any_of(std::array{"RENDERSIZE", "_FragNormCoord", "IMG_"}, isIn(text)));
}

IsfHeader readIsfHeader(std::string_view text, const std::string& name) {
  const std::string_view json = jsonInFirstComment(text);
  if (json.empty()) return {};
  // Blanks in place of what comes before keep the lines and columns of errors.
  std::string padded(text.substr(0, static_cast<std::size_t>(json.data() - text.data())));
  std::ranges::replace_if(padded, [](char letter) { return letter != '\n'; }, ' ');
  blankTrailingCommas(padded.append(json));
  const JsonNode root = JsonNode::parse(padded, name);

  IsfHeader header{.passes = readIsfPasses(root)};
  std::set<std::string> names;
  const auto add = [&](IsfInput input) {
    if (names.insert(input.parameter.name).second) header.inputs.push_back(std::move(input));
  };
  for (const IsfPass& pass : header.passes) names.insert(pass.target);
  for (const JsonNode& node : isfItems(root, "IMPORTED", limits::kIsfInputs)) add(readIsfImport(node));
  bool hasImage = false;
  for (const JsonNode& node : isfItems(root, "INPUTS", limits::kIsfInputs)) {
    IsfInput input = readIsfInput(node, !hasImage);
    hasImage = hasImage || input.parameter.picture == DefaultPicture::First;
    add(std::move(input));
  }
  return header;
}

}  // namespace fragstep
