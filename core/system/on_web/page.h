#pragma once

#include <emscripten/val.h>

namespace fragstep {

// What assets/web/page.js offers to the program.
inline emscripten::val page() { return emscripten::val::module_property("page"); }

// Lets the browser and the other threads run until `promise` settles, and gives its value.
emscripten::val waitFor(const emscripten::val& promise);

// Returns after `seconds`, which may be infinite, or sooner if anything has happened that a thread may wait for.
void waitForNews(double seconds);
void spreadNews();

}  // namespace fragstep
