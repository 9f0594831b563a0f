#include "interpreter/recorder/native/trace_reader.h"

#include <fmt/format.h>
#include <snappy-c.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/support/error.h"
#include "interpreter/scene/capture/capture_limits.h"

// The layout is that of apitrace's docs/FORMAT.markdown.
namespace fragstep::native {
namespace {

constexpr std::string_view kTraceSignature = "at";
constexpr std::size_t kLargestChunk = 16 * limits::kMebibyte;
constexpr std::size_t kMostValuesOfACall = std::size_t{1} << 20;
constexpr std::size_t kMostArguments = 64;
constexpr std::size_t kMostRunningCalls = 1024;
constexpr int kDeepestValue = 16;

enum class ValueTag : std::uint8_t {
  Null,
  False,
  True,
  Negative,
  Unsigned,
  Float,
  Double,
  String,
  Blob,
  Enum,
  Bitmask,
  Array,
  Struct,
  Pointer,
  TwoForms,
  WideString,
};
enum class DetailTag : std::uint8_t { End, Argument, Result, Thread, Backtrace, Flags };

TracedValue wholeValue(std::uint64_t bits) { return {static_cast<double>(bits), bits}; }

}  // namespace

const TracedValue& TracedCall::operator[](std::size_t index) const {
  static const TracedValue kNone;
  return index < arguments.size() ? arguments[index] : kNone;
}

std::vector<double> TracedCall::numbers(std::size_t index) const {
  std::vector<double> all;
  for (const TracedValue& item : (*this)[index].items) all.push_back(item.number);
  if (!all.empty()) return all;
  for (; index < arguments.size(); ++index) all.push_back(real(index));
  return all;
}

bool startsLikeApitrace(std::string_view bytes) {
  // The first chunk's length follows, and is far below 2^24.
  return bytes.starts_with(kTraceSignature) && bytes.size() > 5 && bytes[5] == '\0';
}

TraceReader::TraceReader(ByteSource source, std::string name) : source_(std::move(source)), name_(std::move(name)) {
  if (source_(kTraceSignature.size()) != kTraceSignature)
    fail("it does not start like one; undo any `apitrace repack`");
  try {
    const std::uint64_t version = unsignedNumber();
    if (version < 4 || version > 6) fail(fmt::format("its version is {}, and not 4 to 6", version));
    if (version < 6) return;
    unsignedNumber();
    while (!text().empty()) text();  // Properties.
  } catch (const Ended&) {
    fail("it is empty");
  }
}

void TraceReader::fail(std::string_view how) const {
  throw InputError(name_, fmt::format("the trace cannot be read: {}", how));
}

void TraceReader::readChunk() {
  const std::string header = source_(sizeof(std::uint32_t));
  std::uint32_t length = 0;
  if (header.size() == sizeof length) std::memcpy(&length, header.data(), sizeof length);
  if (length > kLargestChunk) fail("a chunk is too long");
  const std::string packed = source_(length);
  if (length == 0 || packed.size() < length) throw Ended();
  std::size_t size = 0;
  if (snappy_uncompressed_length(packed.data(), length, &size) != SNAPPY_OK || size > kLargestChunk)
    fail("a chunk is damaged");
  chunk_.resize(size);
  if (snappy_uncompress(packed.data(), length, chunk_.data(), &size) != SNAPPY_OK) fail("a chunk is damaged");
  place_ = 0;
}

std::uint8_t TraceReader::byte() {
  while (place_ == chunk_.size()) readChunk();
  return static_cast<std::uint8_t>(chunk_[place_++]);
}

std::uint64_t TraceReader::unsignedNumber() {
  std::uint64_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const std::uint8_t next = byte();
    number |= std::uint64_t{next & 0x7fU} << shift;
    if (next < 0x80) return number;
  }
  fail("a number is too long");
}

std::string TraceReader::bytes(std::uint64_t count) {
  if (count > limits::kCaptureBytes) fail("a call has more data than a capture may");
  std::string read;
  while (read.size() < count) {
    if (place_ == chunk_.size()) readChunk();
    const std::size_t taken = std::min(static_cast<std::size_t>(count) - read.size(), chunk_.size() - place_);
    read.append(chunk_, place_, taken);
    place_ += taken;
  }
  return read;
}

template <class Real>
TracedValue TraceReader::real() {
  Real number = 0;
  std::memcpy(&number, bytes(sizeof number).data(), sizeof number);
  // glTexParameterf takes enumerations too.
  const bool isSmall = number > -0x1p31 && number < 0x1p31;
  return {number, isSmall ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number)) : 0};
}

TracedValue TraceReader::values(std::uint64_t count, int depth) {
  TracedValue list;
  while (list.items.size() < count) list.items.push_back(value(depth + 1));
  return list;
}

TracedValue TraceReader::value(int depth) {
  if (depth > kDeepestValue || ++valuesOfCall_ > kMostValuesOfACall) fail("a call's arguments are too large");
  // A signature's names come with its first use.
  const auto skipNames = [&](const std::function<void()>& skipValue) {
    const std::uint64_t count = unsignedNumber();
    for (std::uint64_t index = 0; index < count; ++index) {
      text();
      skipValue();
    }
    return count;
  };
  switch (static_cast<ValueTag>(byte())) {
    case ValueTag::Null:
    case ValueTag::False: return {};
    case ValueTag::True: return wholeValue(1);
    case ValueTag::Negative: {
      const std::uint64_t magnitude = unsignedNumber();
      return {-static_cast<double>(magnitude), 0 - magnitude};
    }
    case ValueTag::Unsigned:
    case ValueTag::Pointer: return wholeValue(unsignedNumber());
    case ValueTag::Float: return real<float>();
    case ValueTag::Double: return real<double>();
    case ValueTag::String:
    case ValueTag::Blob: return {.hasBytes = true, .bytes = text()};
    case ValueTag::Enum:
      if (enums_.insert(unsignedNumber()).second) skipNames([&] { value(depth + 1); });
      return value(depth + 1);
    case ValueTag::Bitmask:
      if (bitmasks_.insert(unsignedNumber()).second) skipNames([&] { unsignedNumber(); });
      return wholeValue(unsignedNumber());
    case ValueTag::Array: return values(unsignedNumber(), depth);
    case ValueTag::Struct: {
      const auto [known, isNew] = structs_.try_emplace(unsignedNumber());
      if (isNew) {
        text();
        known->second = skipNames([] {});
      }
      return values(known->second, depth);
    }
    case ValueTag::TwoForms: return std::move(values(2, depth).items.back());  // For people, then for machines.
    case ValueTag::WideString:
      for (std::uint64_t letters = unsignedNumber(); letters > 0; --letters) unsignedNumber();
      return {};
  }
  fail("a value is of no known kind");
}

void TraceReader::skipBacktrace() {
  constexpr std::uint8_t kLastTextOfAFrame = 3;  // Its module, function and file; then come its line and offset.
  for (std::uint64_t count = unsignedNumber(); count > 0; --count) {
    if (!frames_.insert(unsignedNumber()).second) continue;
    for (std::uint8_t detail = byte(); detail != 0; detail = byte())
      detail <= kLastTextOfAFrame ? static_cast<void>(text()) : static_cast<void>(unsignedNumber());
  }
}

void TraceReader::readDetails(TracedCall& call) {
  valuesOfCall_ = 0;
  for (auto tag = static_cast<DetailTag>(byte()); tag != DetailTag::End; tag = static_cast<DetailTag>(byte())) {
    if (tag == DetailTag::Argument) {
      const std::uint64_t index = unsignedNumber();
      if (index >= call.arguments.size()) fail("a call has too many arguments");
      call.arguments[static_cast<std::size_t>(index)] = value(0);
    } else if (tag == DetailTag::Result) {
      call.result = value(0);
    } else if (tag == DetailTag::Backtrace) {
      skipBacktrace();
    } else if (tag == DetailTag::Thread || tag == DetailTag::Flags) {
      unsignedNumber();
    } else {
      fail("a call has a detail of no known kind");
    }
  }
}

void TraceReader::readEntry() {
  unsignedNumber();  // The thread.
  const auto [known, isNew] = functions_.try_emplace(unsignedNumber());
  if (isNew) {
    known->second.name = text().substr(0, 80);
    const std::uint64_t arguments = unsignedNumber();
    if (arguments > kMostArguments) fail("a call has too many arguments");
    for (; known->second.arguments < arguments; ++known->second.arguments) text();
  }
  if (running_.size() == kMostRunningCalls) running_.erase(running_.begin());
  TracedCall& call = running_[calls_] = {calls_, known->second.name, std::vector<TracedValue>(known->second.arguments)};
  ++calls_;
  readDetails(call);
}

std::optional<TracedCall> TraceReader::next() try {
  for (;;) {
    const std::uint8_t event = byte();
    if (event > 1) fail("an event is of no known kind");
    if (event == 0) {
      readEntry();
      continue;
    }
    auto entered = running_.extract(unsignedNumber());
    TracedCall call =
        entered ? std::move(entered.mapped()) : TracedCall{.arguments = std::vector<TracedValue>(kMostArguments)};
    readDetails(call);
    if (entered) return call;
  }
} catch (const Ended&) {
  return std::nullopt;
}

}  // namespace fragstep::native
