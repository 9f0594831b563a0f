#include "app/dap/client.h"

#include <utility>

#include "core/source/terminal_text.h"

namespace fragstep::dap {

void Client::notify(std::string_view event, Json body) { connection_.notify(event, std::move(body)); }

void Client::say(std::string_view category, std::string text, Json place) {
  if (!text.ends_with('\n')) text += '\n';
  place["category"] = std::string(category);
  place["output"] = terminalSafe(text);  // Editors' consoles obey escape sequences.
  notify("output", std::move(place));
}

}  // namespace fragstep::dap
