#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace fragstep::native {

struct TracedValue {
  double number = 0;
  std::uint64_t bits = 0;  // Of an integer or a pointer.
  bool hasBytes = false;   // A string or a blob.
  std::string bytes{};
  std::vector<TracedValue> items{};  // Of an array, or what a pointer points to.
};

// An argument that the call lacks reads as zero.
struct TracedCall {
  std::uint64_t number = 0;
  std::string name;
  std::vector<TracedValue> arguments{};
  TracedValue result{};

  const TracedValue& operator[](std::size_t index) const;
  std::uint32_t code(std::size_t index) const { return static_cast<std::uint32_t>((*this)[index].bits); }
  int integer(std::size_t index) const { return static_cast<int>(code(index)); }
  double real(std::size_t index) const { return (*this)[index].number; }
  // The items of an array at `index`, or else the arguments from there on.
  std::vector<double> numbers(std::size_t index) const;
};

bool startsLikeApitrace(std::string_view bytes);

// Reads the calls in a file of apitrace's, versions 4 to 6, as they come.
class TraceReader {
 public:
  using ByteSource = std::function<std::string(std::size_t count)>;  // Gives fewer bytes only at the end.

  TraceReader(ByteSource source, std::string name);  // Throws InputError, as `next` does.

  std::optional<TracedCall> next();  // A program that was killed leaves a trace that ends anywhere.

 private:
  struct Ended {};
  struct Signature {
    std::string name;
    std::size_t arguments = 0;
  };

  [[noreturn]] void fail(std::string_view how) const;
  void readChunk();
  std::uint8_t byte();
  std::uint64_t unsignedNumber();
  std::string bytes(std::uint64_t count);
  std::string text() { return bytes(unsignedNumber()); }
  template <class Real>
  TracedValue real();
  TracedValue value(int depth);
  TracedValue values(std::uint64_t count, int depth);
  void skipBacktrace();
  void readDetails(TracedCall& call);
  void readEntry();

  ByteSource source_;
  std::string name_;
  std::string chunk_;
  std::size_t place_ = 0;
  std::size_t valuesOfCall_ = 0;
  std::uint64_t calls_ = 0;
  std::map<std::uint64_t, TracedCall> running_;  // By number: entered, but not yet left.
  std::map<std::uint64_t, Signature> functions_;
  std::map<std::uint64_t, std::uint64_t> structs_;  // The number of members of each.
  std::set<std::uint64_t> enums_;
  std::set<std::uint64_t> bitmasks_;
  std::set<std::uint64_t> frames_;
};

}  // namespace fragstep::native
