#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>

#include "core/frontends/front_ends.h"
#include "core/ir/validator.h"

namespace fragstep::testing {

inline CompileRequest requestFor(std::string_view text, Language language = Language::Glsl) {
  CompileRequest request;
  request.files.push_back({.name = "test", .text = std::string(text)});
  request.language = language;
  return request;
}

// A line "LINE: message" for each error. Throws if a module without errors is not sound.
inline std::string errorsOf(const CompileRequest& request) {
  const CompileResult result = compile(request);
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics.all()) {
    if (diagnostic.severity != Severity::Error) continue;
    const int line = result.module.sources.locate(diagnostic.span).line;
    text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", line, diagnostic.message);
  }
  if (!result.ok()) return text;
  for (const std::string& problem : ir::validate(result.module)) throw std::logic_error(problem);
  return "";
}

inline std::string errorsOf(std::string_view text, Language language = Language::Glsl) {
  return errorsOf(requestFor(text, language));
}

// The errors of `text`, which is on line 2, after a `#version`.
inline std::string errorsIn(std::string_view version, std::string_view text) {
  return errorsOf(fmt::format("#version {}\nprecision highp float; {}", version, text));
}

inline ir::Module moduleOf(const CompileRequest& request) {
  if (const std::string errors = errorsOf(request); !errors.empty()) throw std::runtime_error(errors);
  return compile(request).module;
}

inline ir::VariableId variableNamed(const ir::Module& module, std::string_view name) {
  for (ir::VariableId id = 0; id < module.variables.size(); ++id) {
    if (module.variables[id].name == name) return id;
  }
  throw std::runtime_error(fmt::format("no variable '{}'", name));
}

// "{0}" in `pattern` counts from 0, and "{1}" from 1.
inline std::string timesOver(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

// The shader between a host's hidden prelude and wrapper, as on Shadertoy.
inline CompileRequest hostedRequest(std::string_view text) {
  CompileRequest request;
  request.preprocessor.assumedVersion = {300, true};
  request.files = {
      {.name = "prelude", .text = "precision highp float; uniform float iTime; out vec4 result;\n", .hidden = true},
      {.name = "test", .text = std::string(text)},
      {.name = "wrapper",
       .text = "void main() { vec4 c; mainImage(c, gl_FragCoord.xy); result = c; }",
       .hidden = true}};
  return request;
}

}  // namespace fragstep::testing
