#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>

namespace fragstep {

// What the bare tokens of some text show, in any shading language. Unlike a Survey it follows no directive, so it
// serves for text that may be no shader at all.
struct CodeSketch {
  using Names = std::set<std::string, std::less<>>;

  explicit CodeSketch(std::string_view code);

  Names words;      // Outside comments. An attribute keeps its '@', and a directive its '#'.
  Names functions;  // Those with a body.
  Names inputs;     // GLSL's `varying` and global `in` variables.
  Names strings;    // Without their quotes.
  bool balanced = true;
  bool hasForeignQuotes = false;  // Those of a program's strings, which no shading language has.

  // False only if no string that is built from this text's own words can be shader code.
  static bool mayHoldShaderCode(std::string_view text);

  bool has(std::string_view word) const { return words.contains(word); }
  bool hasAny(std::initializer_list<std::string_view> wanted) const;
  bool isShaderCode() const;  // It has a function, and words that only shaders have.
  bool writesPixel() const;   // It uses a name that only fragment shaders have.
  bool hasFragmentEntry() const;
  bool hasVertexEntry() const;
  bool hasOtherStage() const;  // Compute, geometry, tessellation, mesh or ray tracing.
  bool hasEntry() const { return hasFragmentEntry() || hasVertexEntry() || hasOtherStage(); }
};

}  // namespace fragstep
