#include <fmt/format.h>

#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

class VariablesPanel : public Panel {
 public:
  VariablesPanel() : Panel("Variables", Topic::Values) {}

  void draw(Workbench& bench) override {
    DebugSession* session = sessionOrHint(bench, "see its variables");
    if (session == nullptr) return;
    const Model& model =
        model_.get({bench.debugger.revision(), tree_.revision()}, [&] { return build(bench.debugger); });
    for (int index = 0; index < std::ssize(model.writers); ++index) {
      ImGui::PushID(index);
      drawWriterLink(bench, model.writers[index]);
      ImGui::PopID();
    }
    if (model.rows.empty()) return emptyState("Nothing is in scope yet.");
    drawValueRows(bench, tree_, model.rows);
  }

 private:
  struct WriterLink {
    TextureSample sample;
    std::string text;
  };
  struct Model {
    std::vector<ValueRow> rows;
    std::vector<WriterLink> writers;
  };

  static void drawWriterLink(Workbench& bench, const WriterLink& link) {
    if (listRow(false)) bench.later([&bench, sample = link.sample] { bench.debugger.writers().enter(sample); });
    tooltip("Debug the pixel that wrote the texel which this statement reads");
    label(fitText(link.text, ImGui::GetContentRegionAvail().x), palette().accent);
  }

  void addResult(const DebugSession& session, Model& model) const {
    const LaneResult& result = session.trace().lanes[session.cursor().lane()];
    if (!session.cursor().atEnd() || !result.finished || !tree_.addHeading(model.rows, "Result", true)) return;
    NamedValue colour = colourValue(result.colour);
    colour.name = "colour";
    if (result.discarded) {
      model.rows.push_back({.kind = ValueRow::Kind::Problem, .value = colour, .note = "discarded"});
    } else {
      tree_.addValue(model.rows, "Result/colour", colour, 0);
    }
  }

  void addSamples(const Debugger& debugger, Model& model) const {
    constexpr std::size_t kLinks = 4;
    const std::vector<TextureSample> samples = debugger.session()->inspector().samples();
    const bool open = !samples.empty() && tree_.addHeading(model.rows, "Read by this statement", true);
    for (std::size_t index = 0; index < samples.size(); ++index) {
      TextureSample sample = samples[index];
      const std::optional<TexelWriter> writer = debugger.writers().writerOf(sample);
      if (writer && model.writers.size() < kLinks) {
        model.writers.push_back({sample, fmt::format("→ {} pixel {},{}, frame {}", writer->pass, writer->pixel.x,
                                                     writer->pixel.y, writer->run.frame)});
      }
      if (!open) continue;
      sample.result.name = sample.texture;
      sample.coordinate.name = "at";
      tree_.addValue(model.rows, fmt::format("Read/{}", index), sample.result, 0);
      tree_.addValue(model.rows, fmt::format("Read/{}/at", index), sample.coordinate, 1);
    }
  }

  Model build(Debugger& debugger) const {
    Model model;
    addResult(*debugger.session(), model);
    addSamples(debugger, model);
    for (const VariableGroup& group : debugger.session()->inspector().variables()) {
      if (!tree_.addHeading(model.rows, std::string(group.title()), group.kind != VariableGroup::Kind::Uniforms))
        continue;
      for (const NamedValue& value : group.values) {
        tree_.addValue(model.rows, fmt::format("{}/{}", group.title(), value.name), value, 0);
      }
    }
    return model;
  }

  ValueTree tree_;
  Cached<std::pair<std::uint64_t, std::uint64_t>, Model> model_;
};

}  // namespace

std::unique_ptr<Panel> makeVariablesPanel() { return std::make_unique<VariablesPanel>(); }

}  // namespace fragstep
