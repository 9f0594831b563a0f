#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace fragstep::made {

// Writes a trace in apitrace's format, version 5.
class ApiTrace {
 public:
  struct Value {
    // NOLINTBEGIN(google-explicit-constructor): arguments are written as in C.
    Value(int number)
        : bytes((number < 0 ? "\3" : "\4") + varint(static_cast<std::size_t>(number < 0 ? -number : number))) {}
    Value(double number) : bytes("\6" + std::string(reinterpret_cast<const char*>(&number), sizeof number)) {}
    Value(const char* text) : bytes("\7" + varint(std::strlen(text)) + text) {}
    // NOLINTEND(google-explicit-constructor)

    std::string bytes;
  };

  static Value list(const std::vector<Value>& items) {
    Value value = 0;
    value.bytes = "\13" + varint(items.size());
    for (const Value& item : items) value.bytes += item.bytes;
    return value;
  }

  template <class Number>
  static Value blob(std::initializer_list<Number> numbers) {
    Value value = 0;
    const std::size_t size = numbers.size() * sizeof(Number);
    value.bytes = "\10" + varint(size) + std::string(reinterpret_cast<const char*>(numbers.begin()), size);
    return value;
  }

  void call(const std::string& name, const std::vector<Value>& arguments = {}, const Value& result = 0) {
    const auto [known, isNew] = functions_.try_emplace(name, functions_.size());
    events_ += std::string(2, '\0') + varint(known->second);
    if (isNew) events_ += varint(name.size()) + name + varint(arguments.size()) + std::string(arguments.size(), '\0');
    for (std::size_t index = 0; index < arguments.size(); ++index)
      events_ += '\1' + varint(index) + arguments[index].bytes;
    events_ += std::string("\0\1", 2) + varint(calls_++) + '\2' + result.bytes + '\0';
  }

  // Its vertex shader passes on the attribute 0, and it is left in use.
  void program(int name, const std::string& fragment) {
    const std::string text = "#version 430\nout vec4 colour;\n" + fragment;
    call("glCreateProgram", {}, name);
    for (const int stage : {0x8B31, 0x8B30}) {
      call("glCreateShader", {stage}, stage);
      call(
          "glShaderSource",
          {stage, 1,
           list({stage == 0x8B30 ? text.c_str()
                                 : "#version 430\nlayout(location = 0) in vec4 at; void main() { gl_Position = at; }"}),
           0});
      call("glAttachShader", {name, stage});
    }
    call("glLinkProgram", {name});
    call("glUseProgram", {name});
  }

  // From the program's own memory.
  void cover() {
    call("glEnableVertexAttribArray", {0});
    call("glVertexAttribPointer", {0, 2, 0x1400, 0, 0, blob<std::int8_t>({-1, -1, 3, -1, -1, 3})});
    call("glDrawElements", {4, 3, 0x1401, blob<std::uint8_t>({0, 1, 2})});
  }

  const std::string& events() const { return events_; }

  // One chunk of Snappy that holds the events as a single literal.
  static std::string fileOf(const std::string& events) {
    const auto word = [](std::size_t number) {
      const auto low = static_cast<std::uint32_t>(number);
      return std::string(reinterpret_cast<const char*>(&low), sizeof low);
    };
    const std::string chunk = varint(events.size()) + '\xfc' + word(events.size() - 1) + events;
    return "at" + word(chunk.size()) + chunk;
  }

 private:
  static std::string varint(std::size_t number) {
    std::string bytes;
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    return bytes + static_cast<char>(number);
  }

  std::string events_ = "\5";
  std::map<std::string, std::size_t> functions_;
  std::size_t calls_ = 0;
};

}  // namespace fragstep::made
