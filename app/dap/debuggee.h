#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "app/dap/client.h"
#include "app/dap/launch_options.h"
#include "interpreter/debugger/debugger.h"

namespace fragstep::dap {

struct FrameId {
  int lane = 0;
  int frame = 0;
};

// The launched shader, and the ids by which the client knows its lanes (as threads) and their frames.
class Debuggee {
 public:
  explicit Debuggee(Client& client) : client_(client) {}

  void begin(std::unique_ptr<Debugger> debugger, LaunchOptions options);
  void drop() { debugger_.reset(); }  // Without telling the client, as before a restart.
  void end();                         // Tells the client that the program has ended.

  Debugger* debugger() const { return debugger_.get(); }  // Null before a launch, and once the program has ended.
  DebugSession& session() const;                          // Throws UsageError if there is no session.
  const std::optional<LaunchOptions>& options() const { return options_; }  // Of the last launch that succeeded.

  void awaitSession() const;  // After a new selection. Throws InputError if that gave no trace.
  // The threads are named after their pixels or vertices, and clients only read the names of new ones.
  void leaveTrace();
  void adoptTrace();

  static std::string titleOf(const Invocation& invocation);  // "Pixel 3,4" or "Vertex 7".
  static int threadOf(int lane) { return lane + 1; }
  static int idOf(FrameId frame) { return threadOf(frame.lane) + frame.frame * kQuadLanes; }
  // These throw UsageError for an id that names nothing.
  int laneOfThread(const JsonNode& arguments) const;
  FrameId frameOf(const JsonNode& id) const;

 private:
  void announceThreads(std::string_view reason);

  Client& client_;
  std::unique_ptr<Debugger> debugger_;
  std::optional<LaunchOptions> options_;
};

}  // namespace fragstep::dap
