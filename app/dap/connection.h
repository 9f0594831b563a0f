#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "core/source/json.h"
#include "core/system/environment.h"

namespace fragstep::dap {

// What a response needs to know of its request. A malformed request gets the defaults.
struct RequestId {
  std::int64_t seq = 0;
  std::string command;
};

// The protocol's framing, on standard input and output. One thread may read while any others send.
class Connection {
 public:
  // Takes over both streams, so that neither a shader called /dev/stdin nor a stray print can disturb the protocol.
  Connection();

  // Nothing at the end of the input. Throws InputError where the framing is broken or past its limit.
  std::optional<std::string> read();

  void respond(const RequestId& request, Json body);
  void refuse(const RequestId& request, const std::string& message);
  void notify(std::string_view event, Json body);

 private:
  std::optional<std::size_t> readHeader();
  void send(Json message);

  StandardStreams streams_ = takeStandardStreams();
  std::mutex sending_;
  std::int64_t lastSeq_ = 0;
};

}  // namespace fragstep::dap
