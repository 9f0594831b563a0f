#include <exception>
#include <string>

#include "core/system/on_web/page.h"
#include "ui/shell/window.h"

// The page says what to open, so there are no arguments.
int main() {
  try {
    fragstep::runWindow({.threads = 1});
  } catch (const std::exception& failure) {
    fragstep::page().call<void>("fail", std::string(failure.what()));
  }
}
