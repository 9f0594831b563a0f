#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#define FRAGSTEP_API __attribute__((visibility("default")))

// Compile, render, trace and replay a fragment shader. A program written against this header keeps compiling with
// every later version, which may add members at the end of a struct.
namespace fragstep::api {

FRAGSTEP_API std::string version();

// Whatever is wrong with a shader, a file or an argument. The text has the form "place: error: message".
class FRAGSTEP_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Colour = std::array<float, 4>;

// Each member matches a command-line option, and overrides what a scene file says.
struct CompileOptions {
  std::vector<std::string> includeFolders{};
  std::map<std::string, std::string> defines{};
  std::map<std::string, std::string> textures{};  // A sampler's name, and "PATH[,filter=nearest]...".
  std::map<std::string, std::string> varyings{};  // A name, and an expression of `uv`.
  std::string entry{};
  bool mediump16 = false;
};

// What is left unset comes from the scene file, or else is 640x360 at time 0.
struct Inputs {
  std::optional<int> width{};
  std::optional<int> height{};
  std::optional<double> time{};
  std::optional<int> frame{};
  std::optional<std::array<float, 4>> mouse{};
  std::map<std::string, std::vector<double>> uniforms{};  // Flat values; matrices by column.
  std::string pass{};                                     // Such as "Buffer A"; empty for the Image.
  std::optional<std::uint64_t> maxSteps{};                // The budget past which a loop counts as endless.
  int threads = 0;                                        // 0 for all cores.
};

// Pixels are named as the shader sees them: (3, 4) has the coordinate (3.5, 4.5).
class FRAGSTEP_API Image {
 public:
  int width() const;
  int height() const;
  Colour colour(int x, int y) const;  // The output untouched; zeros where discarded.
  bool discarded(int x, int y) const;
  void save(const std::string& path) const;  // .png, .exr or .npy.

 private:
  friend class Shader;
  Image() = default;
  struct State;
  std::shared_ptr<const State> state_;
};

// All that one pixel did.
class FRAGSTEP_API Trace {
 public:
  enum class Format : std::uint8_t { Json, Skia, Text };

  static Trace load(const std::string& path);  // In fragstep's format or Skia's.
  void save(const std::string& path, Format format = Format::Json) const;
  // The files whose text `save` would write, from outside the shader's folder and CompileOptions::includeFolders.
  // Look at these before passing on the trace of a shader that someone else wrote. Empty for a loaded trace.
  std::vector<std::string> outsideFiles(Format format = Format::Json) const;

  bool complete() const;                 // False if it stops at the limit of events or steps.
  std::optional<Colour> colour() const;  // Nothing if the pixel was discarded, or the trace does not say.
  bool discarded() const;

 private:
  friend class Replay;
  friend class Shader;
  Trace() = default;
  struct State;
  std::shared_ptr<const State> state_;
};

// Like Image and Trace, a Shader is immutable, cheap to copy and safe to share between threads.
class FRAGSTEP_API Shader {
 public:
  // A shader in any language, a Shadertoy JSON file or a scene.
  static Shader compileFile(const std::string& path, const CompileOptions& options = {});
  // `name` is what messages call the text, and its extension is a hint at the language.
  static Shader compileText(const std::string& text, const std::string& name = "shader",
                            const CompileOptions& options = {});

  // The compiler's warnings, and warnings about `inputs`, such as a uniform that the shader does not have.
  std::vector<std::string> warnings(const Inputs& inputs = {}) const;
  Image render(const Inputs& inputs = {}) const;
  Trace trace(int x, int y, const Inputs& inputs = {}) const;

 private:
  Shader() = default;
  struct State;
  std::shared_ptr<const State> state_;
};

struct Value {
  std::string name;
  std::string type;             // As GLSL spells it.
  std::string text;             // As the debugger shows it.
  std::vector<double> numbers;  // Flat; matrices by column, and bools 0 or 1.
};

struct Call {
  std::string function;
  std::string file;
  int line = 0;  // Of the statement that is about to run, from 1.
};

// A position in a trace, which starts before the first statement. Only one thread may use a Replay.
class FRAGSTEP_API Replay {
 public:
  enum class Direction : std::uint8_t { Forwards, Backwards };

  explicit Replay(const Trace& trace);
  Replay(Replay&& other) noexcept;
  Replay& operator=(Replay&& other) noexcept;
  ~Replay();

  // Each step returns false if there was nowhere to go.
  bool stepInto(Direction direction = Direction::Forwards);
  bool stepOver(Direction direction = Direction::Forwards);
  bool stepOut(Direction direction = Direction::Forwards);
  // To the line's next run after this place. Without `file`, the line is one of the current call's file.
  bool runTo(int line, const std::string& file = {});
  void restart();
  bool atEnd() const;

  std::vector<Call> stack() const;  // The innermost first; `call` below indexes it.
  std::vector<Value> variables(int call = 0);
  Value evaluate(const std::string& expression, int call = 0);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fragstep::api
