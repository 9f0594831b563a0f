#include "interpreter/recorder/web/page_news.h"

#include <fmt/format.h>

#include <string_view>

namespace fragstep {
namespace {

std::string_view mainCauseOf(const PageNews& news) {
  if (news.hasLostItsContext) return "the page lost its WebGL context";
  if (news.isBusy)
    return news.hasContext ? "the page stopped answering; with no GPU, a large shader can take minutes to compile"
                           : "the page stopped answering";
  if (news.hasDrawn) return "";
  if (news.gaveACanvasToAWorker)
    return "the page draws in a worker, which cannot be captured; let it draw on the main thread";
  if (news.usesWebGpu) return "the page uses WebGPU, and only WebGL can be captured";
  if (news.hasContext) return "the page made a WebGL context, but drew nothing";
  if (news.wasRefusedAContext) return "the browser gave the page no WebGL context";
  if (!news.hasLoaded) return "the page did not finish loading";
  return news.hasWorker ? "the page uses no WebGL, unless in its worker, which cannot be captured"
                        : "the page uses no WebGL";
}

}  // namespace

std::string PageNews::whyNoFrame() const {
  std::string why(mainCauseOf(*this));
  if (why.empty()) return why;
  if (!firstMissing.empty()) why += fmt::format("; it could not load {:.200}", firstMissing);
  if (!firstError.empty())
    why += fmt::format("; its script failed with {:.200}", firstError.substr(0, firstError.find('\n')));
  return why;
}

}  // namespace fragstep
