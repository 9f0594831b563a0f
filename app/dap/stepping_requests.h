#pragma once

#include <mutex>
#include <stop_token>
#include <string_view>

#include "app/dap/finding_requests.h"
#include "app/dap/value_requests.h"

namespace fragstep::dap {

// Moves through the trace, and tells the client what was printed on the way and why the move stopped.
class SteppingRequests {
 public:
  using Move = void (Stepper::*)(Heading);

  SteppingRequests(Client& client, Debuggee& debuggee, FindingRequests& findings, ValueRequests& values)
      : client_(client), debuggee_(debuggee), findings_(findings), values_(values) {}

  void step(Request& request, Move move, Heading heading);
  void resume(Request& request);
  void reverse(Request& request);
  void restartFrame(Request& request);
  void pause(Request& request);
  // Between these two, a move ends as soon as it has a condition to test. The first may be called from any thread.
  void expectPause();
  void endPause();

  void forgetTrace();
  void start();                                  // Runs a program that has just been launched to its first stop.
  void stopInNewTrace(std::string_view reason);  // Announces the place that a change of invocation has led to.

 private:
  void runOn(Heading heading, bool isLaunch);
  bool enter(Heading heading);
  bool travel(Move move, Heading heading);  // False if a pause cut the move short.
  bool moveUnlessPaused(Move move, Heading heading);
  void arrive();
  void finish();
  void forgetStop();
  void sayOutput(Position from);
  void sayFindings();
  void announceStop(std::string_view reason, Json details = Json::object());

  Client& client_;
  Debuggee& debuggee_;
  FindingRequests& findings_;
  ValueRequests& values_;
  std::mutex pauseMutex_;
  std::stop_source pause_;
};

}  // namespace fragstep::dap
