#include "core/frontends/wgsl/syntax/words.h"

#include <algorithm>

namespace fragstep::wgsl {
namespace {

std::vector<std::string_view> sortedWords(std::string_view words) {
  std::vector<std::string_view> list = splitWords(words);
  std::ranges::sort(list);
  return list;
}

}  // namespace

std::vector<std::string_view> splitWords(std::string_view words) {
  std::vector<std::string_view> list;
  while (!words.empty()) {
    list.push_back(words.substr(0, words.find(' ')));
    words.remove_prefix(std::min(list.back().size() + 1, words.size()));
  }
  return list;
}

bool isAmong(std::string_view word, std::string_view words) {
  for (std::size_t at = words.find(word); !word.empty() && at != std::string_view::npos;
       at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

std::span<const std::string_view> keywords() {
  static const std::vector<std::string_view> kWords = sortedWords(
      "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if "
      "let loop override requires return struct switch true var while");
  return kWords;
}

bool isKeyword(std::string_view word) { return std::ranges::binary_search(keywords(), word); }

bool isReserved(std::string_view word) {
  static const std::vector<std::string_view> kWords = sortedWords(
      "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch "
      "class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast "
      "consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum "
      "explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto "
      "groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match "
      "mediump meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent "
      "noncoherent noperspective null nullptr of operator package packoffset partition pass patch pixelfragment "
      "precise precision premerge priv protected pub public readonly ref regardless register reinterpret_cast require "
      "resource restrict self set shared sizeof smooth snorm static static_assert static_cast std subroutine super "
      "target template this thread_local throw trait try type typedef typeid typename typeof union unless unorm "
      "unsafe unsized use using varying virtual volatile wgsl where with writeonly yield");
  return std::ranges::binary_search(kWords, word);
}

}  // namespace fragstep::wgsl
