#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace fragstep {

// A running program that reads its descriptor 3 and writes its descriptor 4, as Chromium does for DevTools.
// The program and its children are killed when this ends, and by an interrupt.
class PipedProcess {
 public:
  // Runs the program at `arguments[0]`, with no shell. Throws InputError if it cannot be started.
  // A program that is killed leaves its temporary files, so it can be given a folder for them.
  explicit PipedProcess(const std::vector<std::string>& arguments, const std::string& temporaryFolder = {});
  ~PipedProcess();
  PipedProcess(const PipedProcess&) = delete;
  PipedProcess& operator=(const PipedProcess&) = delete;

  void send(std::string bytes);  // Never waits. What the program does not read is lost without a word.
  // Returns as soon as the program has written something or has ended, and after `limit` at the latest.
  std::string receive(std::chrono::milliseconds limit);
  void askToEnd();  // As Ctrl+C would, so that it and its children can finish their files.
  bool waitForChildren(std::chrono::milliseconds limit);  // False once it and all its children have ended.

  const std::optional<std::string>& ending() const;  // Such as "exited with status 2".
  std::string lastWords() const;                     // "; it said: " and the last line of its standard error; or empty.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fragstep
