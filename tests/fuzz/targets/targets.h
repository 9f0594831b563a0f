#pragma once

#include <cstdint>
#include <string_view>

// The fuzz targets. A target may refuse its bytes, but an exception that leaves a target is a bug.
namespace fragstep::fuzz {

// How far an input got.
enum class Reach : std::uint8_t { Refused, Read, Ran };

Reach shader(std::string_view bytes);    // GLSL or SkSL, through to a render, a trace and the analyses.
Reach hlsl(std::string_view bytes);      // Through the same steps, and sometimes on a mesh.
Reach wgsl(std::string_view bytes);      // Likewise.
Reach gdshader(std::string_view bytes);  // A Godot shader, likewise.
Reach spirv(std::string_view bytes);     // A SPIR-V module, through the same steps.
Reach scene(std::string_view bytes);     // A scene file, or Shadertoy's JSON.
Reach preset(std::string_view bytes);    // A RetroArch preset, beside a.slang, a.glsl and base.slangp.
Reach hooks(std::string_view bytes);     // An mpv user shader.
Reach trace(std::string_view bytes);     // A fragstep or Skia trace, through to stepping and saving.
Reach picture(std::string_view bytes);   // A picture file in any format, through to its pixels.
Reach mesh(std::string_view bytes);      // An OBJ, glTF or GLB file, through to its tangents.
Reach capture(std::string_view bytes);   // A capture, or the JSON of its index, through to a replay.
Reach apitrace(std::string_view bytes);  // A trace of apitrace's, or its events unpacked, likewise.
Reach program(std::string_view bytes);   // A program in each language, through to the shaders in its strings.

// The window's stored files, through to restoring their inputs. Only a build with ui/documents has these.
Reach session(std::string_view bytes);
Reach recovery(std::string_view bytes);
Reach link(std::string_view bytes);  // A link, or what it unpacks to.

}  // namespace fragstep::fuzz
