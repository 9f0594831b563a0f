#pragma once

#include <string>

namespace fragstep {

// What has been seen of a page so far, to say why it gave no frame.
struct PageNews {
  bool hasLoaded = false;
  bool hasContext = false;
  bool hasDrawn = false;
  bool wasRefusedAContext = false;
  bool hasLostItsContext = false;
  bool usesWebGpu = false;
  bool hasWorker = false;
  bool gaveACanvasToAWorker = false;
  bool isBusy = false;       // It has not answered for seconds.
  std::string firstError;    // That a script threw.
  std::string firstMissing;  // A file that did not load.

  // Whether nothing but a change in the page could still give a frame.
  bool looksHopeless() const {
    return hasLostItsContext || (hasLoaded && !hasDrawn && (!hasContext || usesWebGpu || gaveACanvasToAWorker));
  }
  std::string whyNoFrame() const;  // Empty if the page draws.
};

}  // namespace fragstep
