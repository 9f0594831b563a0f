#include "ui/gl/gl_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <string_view>
#include <vector>

#include "core/support/stopwatch.h"
#include "interpreter/scene/hosts/host.h"
#include "ui/gl/driver_source.h"
#include "ui/gl/gl_runner.h"

namespace fragstep {
namespace {

constexpr std::string_view kVertexShader = R"(#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); })";

int newestGlslVersion() {
  GLint major = 0;
  GLint minor = 0;
  glGetIntegerv(GL_MAJOR_VERSION, &major);
  glGetIntegerv(GL_MINOR_VERSION, &minor);
  return major * 100 + minor * 10;
}

GlShaderName compileShader(GLenum stage, std::string_view text) {
  GlShaderName shader(glCreateShader(stage));
  const char* data = text.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): the length goes with it.
  const auto length = static_cast<GLint>(text.size());
  glShaderSource(shader.name(), 1, &data, &length);
  glCompileShader(shader.name());
  return shader;
}

template <class ReadLog>
std::string firstErrorIn(GLuint object, ReadLog readLog) {
  std::string log(1 << 16, '\0');
  GLsizei length = 0;
  readLog(object, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(static_cast<std::size_t>(length));
  const std::size_t error = std::min(log.find("error"), log.find("ERROR"));
  if (error != std::string::npos) log.erase(0, log.rfind('\n', error) + 1);
  return log.substr(0, log.find('\n'));
}

// Drivers name a line as "0:12" or "0(12)".
std::string placeOfError(std::string_view error, const DriverSource& source, const SourceSet& sources) {
  const std::size_t mark = std::min(error.find("0:"), error.find("0("));
  if (mark == std::string_view::npos) return {};
  std::size_t line = 0;
  std::from_chars(&error[mark] + 2, &error.back() + 1, line);
  if (line < 1 || line > source.lines.size()) return {};
  const Span span = source.lines[line - 1];
  return span.valid() && span.file < sources.size() ? " at " + sources.describe(span) : "";
}

// Our message says "error" already. Mesa and NVIDIA put their own line before the word, which goes too.
std::string_view withoutSeverity(std::string_view error) {
  for (const std::string_view word : {"error: ", "ERROR: ", ": error "}) {
    if (const std::size_t at = error.find(word); at != std::string_view::npos) return error.substr(at + word.size());
  }
  return error;
}

[[noreturn]] void refuse(std::string_view place, std::string_view error) {
  throw GlUnavailable(fmt::format("the OpenGL driver refused the shader{}: {}", place, withoutSeverity(error)));
}

template <class Scalar>
std::array<Scalar, 16> scalarsOf(const UniformInfo& uniform) {
  std::array<Scalar, 16> scalars{};
  std::memcpy(scalars.data(), uniform.value.data(), std::min(uniform.value.size(), scalars.size()) * sizeof(Scalar));
  return scalars;
}

void setUniform(GLint location, const UniformInfo& uniform) {
  const ir::Shape shape = uniform.type.shape();
  const std::size_t row = shape.rows - 1;
  if (shape.columns > 1) {
    const std::array setters{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                             glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                             glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
    setters[(shape.columns - 2) * 3 + row - 1](location, 1, GL_FALSE, scalarsOf<GLfloat>(uniform).data());
  } else if (shape.scalar == ir::Scalar::Float) {
    std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}[row](location, 1,
                                                                            scalarsOf<GLfloat>(uniform).data());
  } else if (shape.scalar == ir::Scalar::Uint) {
    std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}[row](location, 1,
                                                                                scalarsOf<GLuint>(uniform).data());
  } else {
    std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}[row](location, 1,
                                                                            scalarsOf<GLint>(uniform).data());
  }
}

}  // namespace

GlProgram::GlProgram(const CompiledPass& pass, bool ownOutput) : program_(glCreateProgram()) {
  std::vector<GlShaderName> shaders;
  if (!pass.vertex) shaders.push_back(compileShader(GL_VERTEX_SHADER, kVertexShader));
  for (const ir::Stage stage : pass.stages()) {
    const ir::Module& module = *pass.stage(stage).module;
    const DriverNames& names = names_.emplace(stage, module).first->second;
    const DriverSource source = driverSourceOf(pass, stage, names, ownOutput, newestGlslVersion());
    marksDiscards_ = source.marksDiscards;
    GLint compiled = GL_FALSE;
    driverSeconds_ += secondsTakenBy([&] {
      shaders.push_back(compileShader(stage == ir::Stage::Vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER, source.text));
      glGetShaderiv(shaders.back().name(), GL_COMPILE_STATUS, &compiled);
    });
    if (compiled == GL_TRUE) continue;
    const std::string error = firstErrorIn(shaders.back().name(), glGetShaderInfoLog);
    refuse(placeOfError(error, source, module.sources), error);
  }

  GLint linked = GL_FALSE;
  driverSeconds_ += secondsTakenBy([&] {
    for (const GlShaderName& shader : shaders) glAttachShader(program_.name(), shader.name());
    glLinkProgram(program_.name());
    glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
  });
  if (linked != GL_TRUE) refuse("", firstErrorIn(program_.name(), glGetProgramInfoLog));
}

GLint GlProgram::locationOf(const std::string& path, ir::Stage stage) {
  const auto [entry, isNew] = locations_.try_emplace(path);
  if (isNew) entry->second = glGetUniformLocation(program_.name(), names_.at(stage).spellPath(path).c_str());
  return entry->second;
}

void GlProgram::use(std::span<const UniformInfo> uniforms, Size viewport) {
  glUseProgram(program_.name());
  glUniform2f(locationOf(std::string(kSizeUniform)), static_cast<float>(viewport.width),
              static_cast<float>(viewport.height));
  for (const UniformInfo& uniform : uniforms) {
    const GLint location = locationOf(uniform.name, uniform.stage);
    if (location >= 0) setUniform(location, uniform);
  }
}

}  // namespace fragstep
