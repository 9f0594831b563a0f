#pragma once

#include <fragstep/fragstep.h>

#include <memory>
#include <string>
#include <vector>

#include "core/support/error.h"
#include "interpreter/api/remedies.h"
#include "interpreter/scene/scene.h"
#include "interpreter/trace/trace.h"
#include "interpreter/trace/traced_run.h"

namespace fragstep::api {

struct Trace::State {
  std::shared_ptr<const fragstep::Trace> trace;
  std::shared_ptr<const TracedRun> run;  // Null for a trace that was loaded from a file.
  Scene scene;
  std::vector<std::string> includeFolders;  // From CompileOptions.
};

// Turns an InputError into api::Error, the only exception type of ours that may leave the library.
template <class Work>
auto guarded(Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Error(error.describe(libraryRemedy));
  }
}

}  // namespace fragstep::api
