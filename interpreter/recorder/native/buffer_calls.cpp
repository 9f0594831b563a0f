#include <fmt/format.h>

#include <algorithm>

#include "interpreter/recorder/native/gl_tracker.h"
#include "interpreter/scene/capture/capture_limits.h"
#include "interpreter/scene/capture/gl_codes.h"

// Buffers and vertex arrays.
namespace fragstep::native {
namespace {

constexpr GlCode kArrayBuffer = 0x8892;
constexpr GlCode kUniformBuffer = 0x8A11;

void writeBuffer(GlTracker& gl, GlBuffer& buffer, std::uint64_t offset, std::string_view bytes) {
  if (offset > buffer.bytes->size() || bytes.size() > buffer.bytes->size() - offset) return;
  if (buffer.bytes.use_count() > 1) buffer.bytes = std::make_shared<std::string>(*buffer.bytes);
  std::ranges::copy(bytes, buffer.bytes->data() + offset);
  buffer.changedInFrame = gl.frameNumber();
}

// For a call that takes a target first, and for its form that takes a buffer's name.
void onBuffer(CallHandlers& calls, std::string_view names, void (*handle)(GlTracker&, GlBuffer&, const TracedCall&)) {
  calls.on(names, [handle](GlTracker& gl, const TracedCall& call) {
    const bool isNamed = call.name.find("Named") != std::string::npos;
    const std::shared_ptr<GlBuffer> buffer =
        isNamed ? objectNamed(gl.objects().buffers, call.code(0)) : gl.context().bufferAt(call.code(0));
    if (buffer) handle(gl, *buffer, call);
  });
}

void addStorageCalls(CallHandlers& calls) {
  using Call = const TracedCall&;
  calls.on("glBindBuffer", [](GlTracker& gl, Call call) {
    gl.context().bufferAt(call.code(0)) = objectNamed(gl.objects().buffers, call.code(1));
  });
  calls.on("glBindBufferBase glBindBufferRange", [](GlTracker& gl, Call call) {
    const auto buffer = gl.context().bufferAt(call.code(0)) = objectNamed(gl.objects().buffers, call.code(2));
    if (call.code(0) == kUniformBuffer) gl.context().blocks[call.integer(1)] = {buffer, call[3].bits};
  });
  calls.on("glCreateBuffers glUnmapBuffer glUnmapNamedBuffer", [](GlTracker&, Call) {});
  calls.on("glDeleteBuffers", [](GlTracker& gl, Call call) {
    for (const TracedValue& name : call[1].items) gl.objects().buffers.erase(static_cast<GlName>(name.bits));
  });
  onBuffer(calls, "glBufferData glBufferStorage glNamedBufferData glNamedBufferStorage",
           [](GlTracker& gl, GlBuffer& buffer, Call call) {
             if (call[1].bits > limits::kCaptureBytes)
               return gl.leaveOut("a buffer that is larger than a capture may be");
             buffer = {std::make_shared<std::string>(call[2].bytes), gl.frameNumber()};
             buffer.bytes->resize(static_cast<std::size_t>(call[1].bits));
           });
  onBuffer(calls, "glBufferSubData glNamedBufferSubData",
           [](GlTracker& gl, GlBuffer& buffer, Call call) { writeBuffer(gl, buffer, call[1].bits, call[3].bytes); });
  onBuffer(calls, "glMapBuffer glMapNamedBuffer glMapBufferRange glMapNamedBufferRange",
           [](GlTracker& gl, GlBuffer& buffer, Call call) {
             // The driver may give one address to one buffer after another.
             const std::uint64_t address = call.result.bits;
             for (const auto& [name, other] : gl.objects().buffers) {
               if (address - other->mappedAt < other->bytes->size()) other->mappedAt = 0;
             }
             buffer.mappedAt = address - (call.arguments.size() > 2 ? call[1].bits : 0);
           });
  // apitrace records so what the program wrote to mapped memory.
  calls.on("memcpy", [](GlTracker& gl, Call call) {
    for (const auto& [name, buffer] : gl.objects().buffers) {
      if (buffer->mappedAt != 0) writeBuffer(gl, *buffer, call[0].bits - buffer->mappedAt, call[1].bytes);
    }
  });
  calls.on("glCopyBufferSubData", [](GlTracker& gl, Call call) {
    const std::shared_ptr<GlBuffer> from = gl.context().bufferAt(call.code(0));
    const std::shared_ptr<GlBuffer> to = gl.context().bufferAt(call.code(1));
    if (from && to && call[2].bits <= from->bytes->size())
      writeBuffer(gl, *to, call[3].bits, from->bytes->substr(call.code(2), call.code(4)));
  });
}

// `call` has the index, size and type; then `normalized`, unless the attribute is an integer.
GlVertexArray::Attribute& setFormat(GlTracker& gl, const TracedCall& call, bool integer) {
  GlVertexArray::Attribute& attribute = gl.context().arrays().attributes[call.code(0)];
  attribute = {attribute.enabled, call.integer(1), call.code(2), !integer && call.code(3) != 0, integer, 0,
               attribute.binding};
  return attribute;
}

void setPointer(GlTracker& gl, const TracedCall& call, bool integer) {
  GlVertexArray::Attribute& attribute = setFormat(gl, call, integer);
  attribute.binding.reset();
  const TracedValue& pointer = call[integer ? 4 : 5];
  GlVertexArray::Binding& binding = gl.context().arrays().bindings[call.code(0)];
  // apitrace gives an array in the program's own memory again before each draw.
  binding.buffer = pointer.hasBytes ? std::make_shared<GlBuffer>(GlBuffer{std::make_shared<std::string>(pointer.bytes)})
                                    : gl.context().bufferAt(kArrayBuffer);
  binding.offset = pointer.bits;
  binding.stride = call.code(integer ? 3 : 4);
  const std::optional<gl_codes::ComponentType> type = gl_codes::componentTypeOf(attribute.type);
  if (binding.stride == 0 && type)
    binding.stride = type->packed ? 4 : call.code(1) * static_cast<std::uint32_t>(type->bits) / 8;
}

void addArrayCalls(CallHandlers& calls) {
  using Call = const TracedCall&;
  calls.on("glBindVertexArray", [](GlTracker& gl, Call call) { gl.context().vertexArray = call.code(0); });
  calls.on("glGenVertexArrays glCreateVertexArrays", [](GlTracker& gl, Call call) {
    for (const TracedValue& name : call[1].items) gl.context().vertexArrays.erase(static_cast<GlName>(name.bits));
  });
  calls.on("glEnableVertexAttribArray glDisableVertexAttribArray", [](GlTracker& gl, Call call) {
    gl.context().arrays().attributes[call.code(0)].enabled = call.name.starts_with("glEnable");
  });
  calls.on("glVertexAttribPointer", [](GlTracker& gl, Call call) { setPointer(gl, call, false); });
  calls.on("glVertexAttribIPointer", [](GlTracker& gl, Call call) { setPointer(gl, call, true); });
  calls.on("glVertexAttribFormat", [](GlTracker& gl, Call call) { setFormat(gl, call, false).offset = call.code(4); });
  calls.on("glVertexAttribIFormat", [](GlTracker& gl, Call call) { setFormat(gl, call, true).offset = call.code(3); });
  calls.on("glVertexAttribBinding",
           [](GlTracker& gl, Call call) { gl.context().arrays().attributes[call.code(0)].binding = call.code(1); });
  calls.on("glVertexAttribDivisor glVertexBindingDivisor",
           [](GlTracker& gl, Call call) { gl.context().arrays().bindings[call.code(0)].divisor = call.code(1); });
  calls.on("glBindVertexBuffer", [](GlTracker& gl, Call call) {
    GlVertexArray::Binding& binding = gl.context().arrays().bindings[call.code(0)];
    binding = {objectNamed(gl.objects().buffers, call.code(1)), call[2].bits, call.code(3), binding.divisor};
  });
  for (int size = 1; size <= 4; ++size) {
    calls.on(fmt::format("glVertexAttrib{0}f glVertexAttrib{0}fv glVertexAttribI{0}i glVertexAttribI{0}ui", size),
             [](GlTracker& gl, Call call) {
               std::array<double, 4> value{0, 0, 0, 1};
               const std::vector<double> given = call.numbers(1);
               std::copy_n(given.begin(), std::min(given.size(), value.size()), value.begin());
               gl.context().constantAttributes[call.code(0)] = {{"value", value},
                                                                {"integer", call.name.starts_with("glVertexAttribI")}};
             });
  }
}

}  // namespace

void addBufferCalls(CallHandlers& calls) {
  addStorageCalls(calls);
  addArrayCalls(calls);
}

}  // namespace fragstep::native
