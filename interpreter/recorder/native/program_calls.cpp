#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>

#include "interpreter/recorder/native/gl_tracker.h"

// Shaders, programs and uniforms.
namespace fragstep::native {
namespace {

constexpr GlCode kFragmentStage = 0x8B30;
constexpr GlCode kVertexStage = 0x8B31;
constexpr int kLastUnit = 255;

void setUniform(GlTracker& gl, GlProgram& program, const std::string& name, std::vector<double> numbers) {
  if (program.uniforms.use_count() > 1) program.uniforms = std::make_shared<UniformsByName>(*program.uniforms);
  std::shared_ptr<const UniformValue>& held = (*program.uniforms)[name];
  // A shorter list leaves the rest of an array as it was.
  if (held && held->numbers.size() > numbers.size())
    numbers.insert(numbers.end(), held->numbers.begin() + std::ssize(numbers), held->numbers.end());
  held = std::make_shared<const UniformValue>(UniformValue{gl.tick(), std::move(numbers)});
}

// A program need not ask for the locations and bindings that its shaders give, so no call in the trace names them.
void readLayouts(GlTracker& gl, const std::string& shader, GlProgram& program) {
  constexpr std::size_t kLongestDeclaration = 400;
  for (std::size_t at = shader.find("layout"); at != std::string::npos; at = shader.find("layout", at + 1)) {
    std::string text = shader.substr(at, kLongestDeclaration);
    const std::size_t end = text.find_first_of(";{[");
    if (end == std::string::npos) continue;
    const bool isBlock = text[end] == '{';
    text.resize(end);
    std::ranges::replace_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, ' ');
    std::istringstream stream(text);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    if (std::ranges::count(words, "uniform") == 0) continue;
    for (std::size_t word = 0; word + 1 < words.size(); ++word) {
      int number = 0;
      if (!(std::istringstream(words[word + 1]) >> number)) continue;
      if (words[word] == "location") program.uniformNames[number] = words.back();
      if (words[word] == "binding" && isBlock) program.blockBindings[words.back()] = number;
      if (words[word] != "binding" || isBlock) continue;
      setUniform(gl, program, words.back(), {static_cast<double>(number)});
      program.units.insert(number);
    }
  }
}

void linkProgram(GlTracker& gl, GlProgram& program) {
  program = {program.shaders, program.boundAttributes,
             std::make_shared<ShaderPair>(ShaderPair{.attributes = program.boundAttributes})};
  for (const GlName name : program.shaders) {
    const auto& [stage, text] = gl.objects().shaders[name];
    std::string& linked = stage == kVertexStage ? program.linked->vertex : program.linked->fragment;
    if ((stage != kVertexStage && stage != kFragmentStage) || !linked.empty()) {
      program.hasOtherStages = true;
      continue;
    }
    linked = text;
    readLayouts(gl, text, program);
  }
  gl.noteLoading();
}

// Programs reach an array's elements by adding to its location.
std::optional<std::string> nameAtLocation(const GlProgram& program, int location) {
  const auto after = program.uniformNames.upper_bound(location);
  if (after == program.uniformNames.begin()) return std::nullopt;
  const auto& [first, name] = *std::prev(after);
  if (first == location) return name;
  if (name.ends_with(']') && !name.ends_with("[0]")) return std::nullopt;
  return fmt::format("{}[{}]", name.ends_with(']') ? name.substr(0, name.size() - 3) : name, location - first);
}

struct UniformShape {
  std::size_t columns = 1;
  std::size_t rows = 1;
  bool isList = false;
  bool mayBeUnits = false;
};

void followUniformCall(GlTracker& gl, const TracedCall& call, UniformShape shape) {
  const std::size_t first = call.name.starts_with("glProgram") ? 1 : 0;
  GlProgram& program = gl.objects().programs[first == 1 ? call.code(0) : gl.context().program];
  if (call.integer(first) < 0) return;
  const std::optional<std::string> name = nameAtLocation(program, call.integer(first));
  if (!name)
    return gl.leaveOut(
        fmt::format("a uniform at location {}, whose name the trace does not give", call.integer(first)));
  const std::vector<double> given = call.numbers(first + 1 + (shape.isList ? 1 : 0) + (shape.columns > 1 ? 1 : 0));
  std::vector<double> numbers = given;
  const std::size_t size = shape.columns * shape.rows;
  for (std::size_t at = 0; shape.columns > 1 && call.code(first + 2) != 0 && at < given.size() / size * size; ++at)
    numbers[at] = given[at / size * size + at % shape.rows * shape.columns + at % size / shape.rows];
  for (const double unit : given) {
    if (shape.mayBeUnits && unit >= 0 && unit <= kLastUnit) program.units.insert(static_cast<int>(unit));
  }
  setUniform(gl, program, *name, std::move(numbers));
}

void addUniformCalls(CallHandlers& calls) {
  const auto add = [&](const std::string& form, UniformShape shape) {
    calls.on(fmt::format("glUniform{0} glProgramUniform{0}", form),
             [shape](GlTracker& gl, const TracedCall& call) { followUniformCall(gl, call, shape); });
  };
  for (std::size_t rows = 1; rows <= 4; ++rows) {
    for (const std::string_view type : {"f", "i", "ui"}) {
      add(fmt::format("{}{}", rows, type), {1, rows, false, rows == 1 && type == "i"});
      add(fmt::format("{}{}v", rows, type), {1, rows, true, rows == 1 && type == "i"});
    }
    for (std::size_t columns = 2; columns <= 4 && rows > 1; ++columns)
      add(rows == columns ? fmt::format("Matrix{}fv", rows) : fmt::format("Matrix{}x{}fv", columns, rows),
          {columns, rows, true});
  }
}

}  // namespace

void addProgramCalls(CallHandlers& calls) {
  using Call = const TracedCall&;
  const auto onProgram = [&](std::string_view names, void (*handle)(GlProgram&, Call)) {
    calls.on(names, [handle](GlTracker& gl, Call call) { handle(gl.objects().programs[call.code(0)], call); });
  };
  calls.on("glCreateShader", [](GlTracker& gl, Call call) {
    gl.objects().shaders[static_cast<GlName>(call.result.bits)] = {call.code(0), ""};
  });
  calls.on("glShaderSource", [](GlTracker& gl, Call call) {
    std::string& text = gl.objects().shaders[call.code(0)].second;
    text.clear();
    for (const TracedValue& part : call[2].items) text += part.bytes.substr(0, part.bytes.find('\0'));
  });
  calls.on("glCreateProgram",
           [](GlTracker& gl, Call call) { gl.objects().programs[static_cast<GlName>(call.result.bits)] = {}; });
  calls.on("glLinkProgram", [](GlTracker& gl, Call call) { linkProgram(gl, gl.objects().programs[call.code(0)]); });
  calls.on("glUseProgram", [](GlTracker& gl, Call call) { gl.context().program = call.code(0); });
  onProgram("glAttachShader", [](GlProgram& program, Call call) { program.shaders.insert(call.code(1)); });
  onProgram("glDetachShader", [](GlProgram& program, Call call) { program.shaders.erase(call.code(1)); });
  onProgram("glBindAttribLocation",
            [](GlProgram& program, Call call) { program.boundAttributes[call[2].bytes] = call.integer(1) & 0xff; });
  onProgram("glGetAttribLocation", [](GlProgram& program, Call call) {
    if (program.linked && call.result.bits <= 0xff)
      program.linked->attributes[call[1].bytes] = static_cast<int>(call.result.bits);
  });
  onProgram("glGetUniformLocation", [](GlProgram& program, Call call) {
    if (const auto location = static_cast<int>(call.result.bits); location >= 0)
      program.uniformNames[location] = call[1].bytes;
  });
  onProgram("glGetUniformBlockIndex", [](GlProgram& program, Call call) {
    program.blockNames[static_cast<GlName>(call.result.bits)] = call[1].bytes;
    program.blockBindings.emplace(call[1].bytes, 0);
  });
  onProgram("glGetActiveUniformBlockName",
            [](GlProgram& program, Call call) { program.blockNames[call.code(1)] = call[4].bytes; });
  onProgram("glUniformBlockBinding", [](GlProgram& program, Call call) {
    program.blockBindings[program.blockNames[call.code(1)]] = call.integer(2);
  });
  // An output at location 0 is where it would be anyway.
  calls.on("glBindFragDataLocation", [](GlTracker& gl, Call call) {
    if (call.code(1) != 0) gl.leaveOut("glBindFragDataLocation, for which the order of the outputs stands");
  });
  addUniformCalls(calls);
}

}  // namespace fragstep::native
