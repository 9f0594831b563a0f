#include "app/commands/analyses/analysis_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/invocation_options.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/settings.h"

namespace fragstep {

AnalysisOptions analysisOptionsOf(const Arguments& arguments, Report& report) {
  return {playOptionsOf(arguments, report).run,
          [&report](std::string_view stage, int done, int total) { report.progress(done, total, stage); }};
}

std::vector<Pixel> pixelsOf(const Arguments& arguments, Size size) {
  std::vector<Pixel> pixels;
  arguments.each("--pixel", [&](const std::string& text) {
    if (pixels.emplace_back(parsePixel(text)).within(size)) return;
    throw InputError("", fmt::format("{} is outside the picture of {}x{}", text, size.width, size.height));
  });
  return pixels;
}

void writeAnalysisPicture(const std::string& path, const CompiledPass& pass, const std::function<Frame()>& painted,
                          const std::function<Frame()>& raw) {
  writePicture(path, pictureOf(pictureFormatOf(path) == PictureFormat::Png ? painted() : raw(), pass.module->origin));
}

Json pixelJson(Pixel pixel) { return Json::array({pixel.x, pixel.y}); }

Json colourJson(const Colour& colour) {
  Json list = Json::array();
  for (const float channel : colour) list.push_back(floatToJson(channel));
  return list;
}

Json findingJson(const Finding& finding, const Player& player) {
  Json json = withMappedLine({{"kind", std::string(info(finding.check).kind)},
                              {"check", std::string(info(finding.check).name)},
                              {"severity", std::string(nameOf(finding.severity))},
                              {"pass", player.pass(finding.run.pass).name},
                              {"file", finding.place.file},
                              {"line", finding.place.line},
                              {"column", finding.place.column},
                              {"message", finding.message()},
                              {"operands", finding.operands},
                              {"cure", finding.cure},
                              {"cause", finding.cause()},
                              {"unset_uniforms", finding.unsetUniforms},
                              {"pixels", finding.pixels},
                              {"first_pixel", finding.first.isVertex() ? Json() : pixelJson(finding.firstPixel)}},
                             finding.place);
  json.update(invocationJson(finding.first, finding.onMesh));
  if (finding.first.isVertex()) json["vertices"] = finding.vertices;
  if (finding.onMesh) json["only_hidden"] = finding.onlyHidden;
  return json;
}

std::string colourText(const Colour& colour) { return fmt::format("({})", fmt::join(colour, ", ")); }

std::string percentText(double part, double whole) {
  return fmt::format("{:.1f}%", whole > 0 ? 100 * part / whole : 0.0);
}

}  // namespace fragstep
