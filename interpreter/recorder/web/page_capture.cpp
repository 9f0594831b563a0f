#include "interpreter/recorder/web/page_capture.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "core/support/base64.h"
#include "core/support/cancellation.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "core/support/uri.h"
#include "core/system/folders.h"
#include "core/system/read_file.h"
#include "interpreter/recorder/record.h"
#include "interpreter/recorder/web/browser.h"
#include "interpreter/recorder/web/local_site.h"
#include "interpreter/recorder/web/page_news.h"
#include "interpreter/scene/capture/capture_limits.h"

namespace fragstep {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kPatienceWithAnIdlePage{4};
constexpr std::chrono::seconds kSilenceOfABusyPage{2};
constexpr std::chrono::milliseconds kPingInterval{500};
constexpr std::chrono::milliseconds kLongestWait{100};  // Between looks at the clock and the stop token.

// Empty if there is no such text. A page can put any JSON into what it sends.
std::string textIn(const Json& object, const char* pointer) {
  const Json::json_pointer place(pointer);
  return object.contains(place) && object[place].is_string() ? object[place].get<std::string>() : "";
}

class PageCapture {
 public:
  explicit PageCapture(const CaptureRequest& request) : request_(request) {
    std::string_view page = request.page;
    if (dropPrefix(page, "file://")) {
      site_.emplace(percentDecoded(page));
    } else if (page.starts_with("http://") || page.starts_with("https://")) {
      url_ = page;
    } else if (!pathExists(request.page) && (page.starts_with("localhost") || page.starts_with("127.0.0.1"))) {
      url_ = "http://" + request.page;
    } else {
      site_.emplace(request.page);
    }
    if (site_) url_ = site_->urlOfPage();
    browser_.emplace(request);
  }

  std::string run() {
    attachToWhatOpens("");
    while (!file_) {
      throwIfCancelled(request_.stop);
      ping();
      checkPatience();
      if (const std::optional<Json> message = browser_->nextMessage(kLongestWait)) handle(*message);
    }
    return std::move(*file_);
  }

 private:
  [[noreturn]] void fail(const std::string& message, ProblemKind kind = ProblemKind::Other) const {
    throw InputError({.kind = kind, .place = {request_.page}, .message = message});
  }

  // A page answers only between its tasks, so silence tells a busy page from one that draws nothing.
  void ping() {
    if (!hasLeftBlankPage_ || unansweredPing_ || Clock::now() - lastPing_ < kPingInterval) return;
    unansweredPing_ = browser_->call(page_, "Runtime.evaluate", {{"expression", "0"}});
    lastPing_ = Clock::now();
  }

  void checkPatience() {
    const Clock::time_point now = Clock::now();
    if (!news_.looksHopeless() || !downloads_.empty()) lastHope_ = now;
    if (now - lastHope_ > kPatienceWithAnIdlePage && now - start_ > request_.delay + kPatienceWithAnIdlePage) {
      if (request_.unattended) fail(news_.whyNoFrame());
      tellOnce(news_.whyNoFrame());
    }
    if (!request_.isOverdue(now - start_)) return;
    news_.isBusy = unansweredPing_ && now - lastPing_ > kSilenceOfABusyPage;
    std::string why = news_.whyNoFrame();
    if (why.empty() && !request_.canvas.empty())
      why = fmt::format("no canvas that draws matches '{}'", request_.canvas);
    if (why.empty() && request_.frame) why = fmt::format("the page did not get to frame {}", *request_.frame);
    if (why.empty()) why = request_.unattended ? "the page drew on no canvas" : "none was asked for";
    fail(fmt::format("no frame was captured in {} s: {}", std::chrono::duration<double>(request_.timeLimit()).count(),
                     why),
         ProblemKind::CaptureTimedOut);
  }

  void tellOnce(const std::string& message) {
    if (request_.tell && told_.insert(message).second) request_.tell(message);
  }

  void attachToWhatOpens(const std::string& session) {
    browser_->call(session, "Target.setAutoAttach",
                   {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}});
  }

  std::string scriptWithSettings() const {
    Json settings{{"unattended", request_.unattended}, {"delay", request_.delay.count()}, {"canvas", request_.canvas}};
    if (request_.frame) settings["frame"] = *request_.frame;
    return fmt::format("globalThis.fragstepSettings = {};\n{}", compactJson(settings), recorderScript());
  }

  void setUp(const std::string& session, std::string_view method, Json parameters = {}) {
    const int id = browser_->call(session, method, std::move(parameters));
    if (session == page_ || session.empty()) unansweredSetUp_.insert(id);
  }

  // A frame from another site, as on CodePen, is a target of its own.
  void prepare(const std::string& session, const std::string& type, const std::string& url) {
    if (type == "page" && page_.empty() && !url.starts_with("chrome")) prepareFirstTab(session);
    if (type == "page" || type == "iframe") {
      for (const char* domain : {"Page", "Runtime", "Network", "Inspector"})
        setUp(session, fmt::format("{}.enable", domain));
      setUp(session, "Runtime.addBinding", {{"name", "fragstepSend"}});
      setUp(session, "Page.addScriptToEvaluateOnNewDocument", {{"source", scriptWithSettings()}});
      attachToWhatOpens(session);
    }
    if (type == "worker") news_.hasWorker = true;
    setUp(session, "Runtime.runIfWaitingForDebugger");
  }

  void prepareFirstTab(const std::string& session) {
    page_ = session;
    if (site_) setUp("", "Fetch.enable", {{"patterns", Json::array({{{"urlPattern", site_->origin() + "/*"}}})}});
    if (!request_.unattended) return;
    setUp(session, "Emulation.setDeviceMetricsOverride",
          {{"width", request_.window.width},
           {"height", request_.window.height},
           {"deviceScaleFactor", 1},
           {"mobile", false}});
  }

  // A page that is opened before the tab has answered may never start.
  void hearAnswer(int id, const Json& answer) {
    if (id == unansweredPing_) unansweredPing_.reset();
    if (unansweredSetUp_.erase(id) > 0 && unansweredSetUp_.empty())
      navigation_ = browser_->call(page_, "Page.navigate", {{"url", url_}});
    const std::string error = textIn(answer, "/result/errorText") + textIn(answer, "/error/message");
    if (id == navigation_ && !error.empty()) fail(fmt::format("the page cannot be opened: {}", error));
  }

  void serve(const std::string& session, const Json& paused) {
    const LocalSite::Answer answer = site_->answer(textIn(paused, "/request/url"));
    if (answer.status == 500 && news_.firstMissing.empty()) news_.firstMissing = answer.body;
    browser_->call(session, "Fetch.fulfillRequest",
                   {{"requestId", textIn(paused, "/requestId")},
                    {"responseCode", answer.status},
                    {"responseHeaders", Json::array({{{"name", "Content-Type"}, {"value", answer.type}}})},
                    {"body", toBase64(answer.body)}});
  }

  void noteMissing(std::string_view url) {
    if (site_) dropPrefix(url, site_->origin() + "/");
    if (news_.firstMissing.empty() && !url.ends_with("favicon.ico")) news_.firstMissing = url;
  }

  // The recorder takes no frame while files are still on their way.
  void followDownloads(const std::string& method, const Json& event) {
    const bool wasDownloading = !downloads_.empty();
    const std::string id = textIn(event, "/requestId");
    const std::string type = textIn(event, "/type");
    if (method == "Network.requestWillBeSent" &&
        (type == "Fetch" || type == "XHR" || type == "Image" || type == "Script")) {
      downloads_[id] = textIn(event, "/request/url").substr(0, 300);
    } else if (method == "Network.responseReceived" && event.value(Json::json_pointer("/response/status"), 0) >= 400) {
      noteMissing(textIn(event, "/response/url"));
      downloads_.erase(id);
    } else if (method == "Network.loadingFailed" || method == "Network.loadingFinished") {
      if (method == "Network.loadingFailed" && downloads_.contains(id)) noteMissing(downloads_[id]);
      downloads_.erase(id);
    }
    if (wasDownloading == !downloads_.empty()) return;
    browser_->call(page_, "Runtime.evaluate",
                   {{"expression", fmt::format("globalThis.fragstepCapture?.setDownloading({})", !wasDownloading)}});
  }

  void hearRecorder(const Json& said) {
    const std::string kind = textIn(said, "/kind");
    news_.hasContext |= kind == "context";
    news_.hasDrawn |= kind == "drew";
    news_.wasRefusedAContext |= kind == "refused";
    news_.usesWebGpu |= kind == "webgpu";
    news_.gaveACanvasToAWorker |= kind == "worker";
    if (kind == "lost" || kind == "context" || kind == "restored") news_.hasLostItsContext = kind == "lost";
    if (kind == "context" && !request_.unattended)
      tellOnce("press F8 in the browser, or its button, at the frame that you want");
    if (kind == "failed") fail(fmt::format("the frame could not be recorded: {:.300}", textIn(said, "/cause")));
    if (kind == "chunk") {
      const std::string bytes = fromBase64(textIn(said, "/base64")).value_or("");
      checkFileSize(request_.page, received_ += bytes.size(), limits::kCaptureBytes, "a capture");
      chunks_[textIn(said, "/sender")] += bytes;
    }
    if (kind == "done") file_ = std::move(chunks_[textIn(said, "/sender")]);
  }

  void handle(const Json& message) {
    if (const int id = message.value("id", 0); id != 0) return hearAnswer(id, message);
    if (!message.contains("params")) return;
    const Json& event = message["params"];
    const std::string method = textIn(message, "/method");
    const std::string session = textIn(message, "/sessionId");
    if (method == "Target.attachedToTarget") {
      prepare(textIn(event, "/sessionId"), textIn(event, "/targetInfo/type"), textIn(event, "/targetInfo/url"));
    } else if (method == "Fetch.requestPaused" && site_) {
      serve(session, event);
    } else if (method.starts_with("Network.")) {
      followDownloads(method, event);
    } else if (method == "Runtime.bindingCalled") {
      hearRecorder(Json::parse(textIn(event, "/payload"), nullptr, false));
    } else if (method == "Runtime.exceptionThrown" && news_.firstError.empty()) {
      news_.firstError = textIn(event, "/exceptionDetails/exception/description");
    } else if (method == "Page.frameNavigated" && session == page_ &&
               !event.contains(Json::json_pointer("/frame/parentId"))) {
      news_ = {};
      downloads_.clear();
      hasLeftBlankPage_ = textIn(event, "/frame/url") != "about:blank";
    } else if (method == "Page.loadEventFired" && session == page_) {
      news_.hasLoaded = hasLeftBlankPage_;
      // Else the address bar keeps the keyboard, and the page never hears F8.
      if (!request_.unattended) browser_->call(page_, "Page.bringToFront", {});
    } else if (method == "Page.javascriptDialogOpening" && request_.unattended) {
      browser_->call(session, "Page.handleJavaScriptDialog", {{"accept", true}});
    } else if (method == "Inspector.targetCrashed" && session == page_) {
      fail("the page crashed in the browser");
    }
  }

  const CaptureRequest& request_;
  std::optional<LocalSite> site_;
  std::string url_;
  std::optional<Browser> browser_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point lastHope_ = start_;
  Clock::time_point lastPing_ = start_;
  std::optional<int> unansweredPing_;

  std::string page_;  // The session of the tab that was opened.
  std::set<int> unansweredSetUp_;
  int navigation_ = 0;
  bool hasLeftBlankPage_ = false;
  PageNews news_;
  std::map<std::string, std::string> downloads_;  // Each URL, by its request.
  std::set<std::string> told_;
  std::map<std::string, std::string> chunks_;  // By the frame of the page that sends them.
  std::size_t received_ = 0;
  std::optional<std::string> file_;
};

}  // namespace

std::string recordPage(const CaptureRequest& request) { return PageCapture(request).run(); }

}  // namespace fragstep
