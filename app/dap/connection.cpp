#include "app/dap/connection.h"

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep::dap {
namespace {

constexpr std::size_t kHeaderBytes = 4096;
constexpr std::string_view kLengthField = "content-length:";

std::size_t parseContentLength(std::string_view digits) {
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
    throw InputError("", "a message's Content-Length must be a number of bytes");
  }
  if (error != std::errc() || length > limits::kProtocolMessageBytes) {
    throw InputError("", fmt::format("a message is longer than the limit of {} MiB",
                                     limits::kProtocolMessageBytes / limits::kMebibyte));
  }
  return length;
}

Json responseTo(const RequestId& request, bool success) {
  return {{"type", "response"}, {"request_seq", request.seq}, {"command", request.command}, {"success", success}};
}

}  // namespace

Connection::Connection() {
  if (!streams_.input || !streams_.output) throw InputError("", "the debug adapter needs standard input and output");
}

std::optional<std::size_t> Connection::readHeader() {
  std::optional<std::size_t> length;
  std::string line;  // In lower case and without spaces.
  bool begun = false;
  for (std::size_t count = 0; count < kHeaderBytes; ++count) {
    const int byte = std::getc(streams_.input.get());
    if (byte == EOF) {
      if (begun) throw InputError("", "the input ends inside a message's header");
      return std::nullopt;
    }
    if (std::isspace(byte) == 0) {
      line += static_cast<char>(std::tolower(byte));
      begun = true;
    } else if (byte == '\n' && begun) {
      if (line.empty() && !length) throw InputError("", "a message's header has no Content-Length");
      if (line.empty()) return length;
      if (line.starts_with(kLengthField)) length = parseContentLength(line.substr(kLengthField.size()));
      line.clear();
    }
  }
  throw InputError("", fmt::format("a message's header is longer than the limit of {} bytes", kHeaderBytes));
}

std::optional<std::string> Connection::read() {
  const std::optional<std::size_t> length = readHeader();
  if (!length) return std::nullopt;
  std::string content(*length, '\0');
  if (std::fread(content.data(), 1, content.size(), streams_.input.get()) != content.size()) {
    throw InputError("", "the input ends inside a message");
  }
  return content;
}

void Connection::respond(const RequestId& request, Json body) {
  Json response = responseTo(request, true);
  if (!body.is_null()) response["body"] = std::move(body);
  send(std::move(response));
}

void Connection::refuse(const RequestId& request, const std::string& message) {
  const bool starts = request.command == "launch" || request.command == "attach" || request.command == "restart";
  Json response = responseTo(request, false);
  response["message"] = message;
  response["body"]["error"] = {{"id", 1}, {"format", message}, {"showUser", starts}};
  send(std::move(response));
}

void Connection::notify(std::string_view event, Json body) {
  Json message{{"type", "event"}, {"event", std::string(event)}};
  if (!body.is_null()) message["body"] = std::move(body);
  send(std::move(message));
}

// A failed write means that the client has gone, which the reader learns from the end of the input.
void Connection::send(Json message) {
  const std::scoped_lock lock(sending_);
  message["seq"] = ++lastSeq_;
  const std::string content = compactJson(message);
  const std::string framed = fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
  std::fwrite(framed.data(), 1, framed.size(), streams_.output.get());
  std::fflush(streams_.output.get());
}

}  // namespace fragstep::dap
