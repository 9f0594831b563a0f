#include "interpreter/recorder/web/browser.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/environment.h"
#include "core/system/paths.h"

namespace fragstep {
namespace {

constexpr std::size_t kLongestDevToolsMessage = 256 * limits::kMebibyte;
constexpr std::chrono::seconds kTimeToSaveAProfile{3};

std::string findBrowser(const std::string& given) {
  if (!given.empty()) {
    if (const std::optional<std::string> found = findProgram(given)) return *found;
    throw InputError(given, "there is no such browser");
  }
  for (const char* name : {"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
                           "microsoft-edge", "msedge", "brave-browser"}) {
    if (const std::optional<std::string> found = findProgram(name)) return *found;
  }
  throw InputError({.kind = ProblemKind::MissingBrowser,
                    .message = "capturing a page needs Chromium or Chrome, and neither was found"});
}

std::vector<std::string> browserArguments(const std::string& program, const std::string& profile,
                                          const CaptureRequest& request) {
  std::vector<std::string> words{program, "--remote-debugging-pipe", "--user-data-dir=" + profile,
                                 fmt::format("--window-size={},{}", request.window.width, request.window.height),
                                 "--no-first-run", "--no-default-browser-check", "--disable-background-networking",
                                 "--disable-component-update", "--disable-sync", "--disable-quic",
                                 // Without a GPU, WebGL needs this.
                                 "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist"};
  if (request.unattended) words.insert(words.end(), {"--headless", "--mute-audio"});
  if (request.profile.empty()) words.emplace_back("--password-store=basic");  // Else it may ask to unlock the keyring.
  if (runsAsRoot()) words.emplace_back("--no-sandbox");                       // It does not start otherwise.
  words.emplace_back("about:blank");
  return words;
}

}  // namespace

Browser::Browser(const CaptureRequest& request) : program_(findBrowser(request.browser)) {
  const std::string profile = request.profile.empty() ? profile_.emplace().path() : absolutePath(request.profile);
  process_.emplace(browserArguments(program_, profile, request), profile_ ? profile : "");
}

Browser::~Browser() {
  if (profile_ || !hasAnswered_) return;
  // The user's own profile must be left whole.
  process_->send(std::string(R"({"id":0,"method":"Browser.close"})") + '\0');
  const auto deadline = std::chrono::steady_clock::now() + kTimeToSaveAProfile;
  while (!process_->ending() && std::chrono::steady_clock::now() < deadline)
    process_->receive(std::chrono::milliseconds(50));
}

int Browser::call(const std::string& session, std::string_view method, Json parameters) {
  Json message{
      {"id", ++calls_}, {"method", method}, {"params", parameters.is_null() ? Json::object() : std::move(parameters)}};
  if (!session.empty()) message["sessionId"] = session;
  process_->send(compactJson(message) + '\0');
  return calls_;
}

std::optional<Json> Browser::nextMessage(std::chrono::milliseconds limit) {
  if (messages_.empty()) {
    const std::string received = process_->receive(limit);
    if (received.empty() && process_->ending()) {
      if (hasAnswered_) throw InputError("", "the browser was closed before a frame was captured");
      process_->receive({});
      throw InputError(program_, fmt::format("the browser {} without opening the page{}", *process_->ending(),
                                             process_->lastWords()));
    }
    std::string_view rest = received;
    for (std::size_t end = 0; (end = rest.find('\0')) != std::string_view::npos; rest.remove_prefix(end + 1))
      messages_.push_back(std::exchange(unfinished_, {}).append(rest.substr(0, end)));
    unfinished_ += rest;
    if (unfinished_.size() > kLongestDevToolsMessage) throw InputError(program_, "the browser's answer is too long");
  }
  if (messages_.empty()) return std::nullopt;
  hasAnswered_ = true;
  // A page's text may hold half a surrogate pair, which no JSON reader takes. Such an event is dropped.
  Json message = Json::parse(messages_.front(), nullptr, false);
  messages_.pop_front();
  return message.is_object() ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace fragstep
