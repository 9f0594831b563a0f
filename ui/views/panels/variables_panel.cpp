#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

// The uniforms of which some part is a stand-in.
std::set<std::string> standInNames(const Debugger& debugger) {
  const ShownProgram& program = debugger.program();
  std::set<std::string> names;
  if (!program.player()) return names;
  const auto add = [&](const std::string& name) { names.insert(name.substr(0, name.find_first_of(".["))); };
  for (const UniformInfo& uniform : program.player()->uniforms(program.run(), UniformDetail::WholeArrays)) {
    if (uniform.source == UniformInfo::Source::StandIn) add(uniform.name);
  }
  for (const SamplerInfo& sampler : program.player()->samplers(program.run().pass)) {
    if (isStandIn(sampler)) add(sampler.name);
  }
  return names;
}

// What comes and goes from step to step, such as a call's result, stands in a footer, so that no variable's row moves.
class VariablesPanel : public Panel {
 public:
  VariablesPanel() : Panel("Variables", Topic::Values) {}

  void draw(Workbench& bench) override {
    DebugSession* session = sessionOrHint(bench, "see its variables");
    if (session == nullptr) return;
    const Model& model =
        model_.get({bench.debugger.revision(), tree_.revision()}, [&] { return build(bench.debugger); });
    if (std::exchange(session_, session->number()) != session->number()) columns_ = {};
    columns_.widenFor(model.rows);
    drawValueHeader(bench, columns_);
    const auto passing = static_cast<float>(model.passing.size() + model.links.size());
    const float footer =
        passing == 0 ? 0 : std::min(passing * valueRowHeight() + scaled(8), ImGui::GetContentRegionAvail().y * 0.45F);
    if (beginChild("rows", {0, -footer})) {
      keepScroll(*session);
      model.rows.empty() ? emptyState("Nothing is in scope yet.") : drawValueRows(bench, tree_, model.rows, columns_);
    }
    ImGui::EndChild();
    if (footer == 0) return;
    const ImVec2 corner = ImGui::GetCursorScreenPos() - ImVec2(0, scaled(3));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, 1),
                                              palette().border);
    if (beginChild("passing")) {
      drawValueRows(bench, tree_, model.passing, columns_);
      ImGui::PushID("links");
      drawLinks(bench, model.links);
      ImGui::PopID();
    }
    ImGui::EndChild();
  }

 private:
  struct Link {
    std::optional<TextureSample> writtenSample;  // Without one, the link leads to the texture viewer.
    std::string text;
  };
  struct Model {
    std::vector<ValueRow> rows;
    std::vector<ValueRow> passing;
    std::vector<Link> links;
  };

  // A caller's rows come back where they were.
  void keepScroll(const DebugSession& session) {
    const CallState* call = session.cursor().call(session.cursor().frame());
    const ir::FunctionId function = call != nullptr ? call->call->id : ir::kNone;
    if (function == function_) return;
    scrolls_[std::exchange(function_, function)] = ImGui::GetScrollY();
    ImGui::SetScrollY(scrolls_[function]);
  }

  static void drawLinks(Workbench& bench, const std::vector<Link>& links) {
    const ValueRowSpacing spacing;
    forVisibleRows(links.size(), [&](std::size_t row) {
      const Link& link = links[row];
      if (listRow(false)) {
        if (link.writtenSample) {
          bench.later([&bench, sample = *link.writtenSample] { bench.debugger.writers().enter(sample); });
        } else {
          bench.requests.showPanel.post(std::string(kTextureViewer));
        }
      }
      if (link.writtenSample) tooltip("Debug the pixel that wrote the texel which this statement reads");
      iconLabel(link.writtenSample ? Icon::Link : Icon::Target, link.text, palette().accent);
    });
  }

  void addResult(const DebugSession& session, Model& model) const {
    const LaneResult& result = session.trace().lanes[session.cursor().lane()];
    if (session.cursor().invocation().isVertex()) return;  // Its results are among its outputs.
    if (!session.cursor().atEnd() || !result.finished || !tree_.addHeading(model.passing, "Result", true)) return;
    NamedValue colour = colourValue(result.colour);
    colour.name = "colour";
    if (result.discarded) {
      model.passing.push_back({.kind = ValueRow::Kind::Problem, .value = colour, .note = "discarded"});
    } else {
      tree_.addValue(model.passing, "Result/colour", colour, 0);
    }
  }

  void addSamples(const Debugger& debugger, Model& model) const {
    constexpr std::size_t kLinks = 4;
    const std::vector<TextureSample> samples = debugger.session()->inspector().samples();
    const bool open = !samples.empty() && tree_.addHeading(model.passing, "Read by this statement", true);
    for (std::size_t index = 0; index < samples.size(); ++index) {
      TextureSample sample = samples[index];
      const std::optional<TexelWriter> writer = debugger.writers().writerOf(sample);
      if (writer && model.links.size() < kLinks) {
        model.links.push_back({sample, fmt::format("{} pixel {},{}, frame {}", writer->pass, writer->pixel.x,
                                                   writer->pixel.y, writer->run.frame)});
      }
      if (!open) continue;
      sample.result.name = sample.texture;
      sample.coordinate.name = "at";
      tree_.addValue(model.passing, fmt::format("Read/{}", index), sample.result, 0);
      tree_.addValue(model.passing, fmt::format("Read/{}/at", index), sample.coordinate, 1);
    }
    if (open && debugger.hasScene()) model.links.push_back({.text = "Show the texels and their weights"});
  }

  Model build(Debugger& debugger) const {
    Model model;
    addResult(*debugger.session(), model);
    for (const VariableGroup& group : debugger.session()->inspector().variables()) {
      std::vector<ValueRow>& rows = group.kind == VariableGroup::Kind::Returned ? model.passing : model.rows;
      if (!tree_.addHeading(rows, std::string(group.title()), group.kind != VariableGroup::Kind::Uniforms)) continue;
      const std::set<std::string> standIns =
          group.kind == VariableGroup::Kind::Uniforms ? standInNames(debugger) : std::set<std::string>();
      for (const NamedValue& value : group.values) {
        const std::size_t first = rows.size();
        tree_.addValue(rows, fmt::format("{}/{}", group.title(), value.name), value, 0);
        rows[first].isStandIn = standIns.contains(value.name);
      }
    }
    addSamples(debugger, model);
    return model;
  }

  ValueTree tree_;
  Cached<std::pair<std::uint64_t, std::uint64_t>, Model> model_;
  std::uint64_t session_ = 0;
  ValueColumns columns_;
  ir::FunctionId function_ = ir::kNone;
  std::map<ir::FunctionId, float> scrolls_;
};

}  // namespace

std::unique_ptr<Panel> makeVariablesPanel() { return std::make_unique<VariablesPanel>(); }

}  // namespace fragstep
