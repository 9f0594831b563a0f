#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace fragstep {

// Reading a pipe or a device can wait for ever, so the functions below refuse any that the user did not name. Call
// this for a path that the user typed. Each read of that path then starts from the first byte, as a file's would.
void allowPipe(const std::string& path);

// All bytes of a file. Throws InputError if the file cannot be read, or is longer than `limit`; `kind` names the limit
// in that message, as in "a shader".
std::string readFile(const std::string& path, std::size_t limit, std::string_view kind);

// The refusal that readFile gives, for bytes whose kind was only known once they had been read.
void checkFileSize(const std::string& path, std::size_t size, std::size_t limit, std::string_view kind);

// Up to `count` bytes from the start. Throws InputError if the file cannot be read.
std::string readFileStart(const std::string& path, std::size_t count);

// Up to `count` bytes from `offset` on. Throws InputError if the file cannot be read.
std::string readFilePart(const std::string& path, std::uint64_t offset, std::size_t count);

// The refusal of a pipe or a device, for callers that will not read `path` themselves.
void refusePipeOrDevice(const std::string& path);

bool isRegularFile(const std::string& path);
bool isPipeOrDevice(const std::string& path);
bool isSameFile(const std::string& first, const std::string& second);

// The extension with its dot, in lower case; empty if there is none.
std::string extensionOf(std::string_view path);

}  // namespace fragstep
