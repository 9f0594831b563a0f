#pragma once

#include <string_view>
#include <vector>

namespace fragstep {

// A plain uniform as its declaration spells it, with the comment in which some hosts look for a default or a size.
struct CommentedUniform {
  std::string_view type;
  std::string_view name;
  std::string_view comment;  // After the name, or else after the declaration on its line; without its marks.
};

// Reads the text as it stands, without the preprocessor, as those hosts do.
std::vector<CommentedUniform> findCommentedUniforms(std::string_view text);

}  // namespace fragstep
