#pragma once

#include <cstddef>
#include <cstdint>

// The limits on input. Each is far above what real shaders need, and a refusal names the limit that was passed.
namespace fragstep::limits {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

inline constexpr std::size_t kSourceBytes = 16 * kMebibyte;
inline constexpr std::size_t kSpirvBytes = 64 * kMebibyte;
inline constexpr std::size_t kSceneBytes = 64 * kMebibyte;
inline constexpr std::size_t kSessionBytes = 64 * kMebibyte;  // What the window remembers of one file.
inline constexpr std::size_t kRememberedSessions = 200;
inline constexpr std::size_t kTraceFileBytes = 1024 * kMebibyte;
inline constexpr std::size_t kPictureFileBytes = 512 * kMebibyte;
inline constexpr std::size_t kProtocolMessageBytes = 16 * kMebibyte;

inline constexpr int kIncludeDepth = 64;
inline constexpr int kIncludes = 65'536;
inline constexpr std::size_t kIncludedBytes = 64 * kMebibyte;  // A file counts each time it is included.
inline constexpr int kMacroDepth = 256;
inline constexpr std::size_t kMacroParameters = 256;
inline constexpr std::size_t kTokenBytes = 4096;
inline constexpr std::size_t kTokens = 4'000'000;  // After macro expansion.
inline constexpr int kNesting = 256;               // Brackets, blocks, types and JSON values.
inline constexpr int kExpressionDepth = 1024;      // A sum of N terms is N deep.
inline constexpr int kCallDepth = 256;
inline constexpr std::size_t kOverloads = 256;  // Functions with one name.
inline constexpr int kErrors = 50;

inline constexpr std::uint32_t kTypeSlots = 65'536;      // Scalars in one array or struct.
inline constexpr std::uint32_t kProgramSlots = 524'288;  // Scalars in all variables together.
inline constexpr std::size_t kOperations = 8'000'000;    // Counted after vectors are split into scalars.

inline constexpr std::size_t kSpirvInstructions = 1'000'000;
inline constexpr std::size_t kSpirvBlocks = 65'536;  // In one function; the cases of a switch count too.
inline constexpr int kSpirvNesting = 1024;           // Of loops, selections and forward jumps.
inline constexpr std::size_t kSpirvNameBytes = 256;  // A longer name is cut.

inline constexpr std::size_t kJsonItems = 65'536;  // In one list or object of a scene.
inline constexpr std::size_t kPasses = 64;
inline constexpr int kFrames = 1'000'000;

inline constexpr int kPictureSide = 16'384;
inline constexpr std::size_t kPicturePixels = std::size_t{1} << 26;
inline constexpr std::size_t kSceneTexels = std::size_t{1} << 27;  // In all of a scene's pictures, or all its buffers.
inline constexpr int kCubeSide = 2048;                             // Of a cubemap pass.

inline constexpr std::uint64_t kDefaultSteps = 250'000'000;
inline constexpr std::size_t kTraceEvents = 50'000'000;     // Over the quad's four lanes.
inline constexpr std::size_t kFollowedValues = 16'000'000;  // That `why` and `diff` track for a pixel.

}  // namespace fragstep::limits
