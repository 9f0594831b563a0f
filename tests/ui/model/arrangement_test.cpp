#include "ui/model/arrangement.h"

#include <memory>
#include <string>
#include <utility>

#include "tests/support/catch.h"

namespace fragstep {
namespace {

struct IdlePanel : Panel {
  IdlePanel(std::string name, Topic topic, bool saysSomething) : Panel(std::move(name), topic), says(saysSomething) {}
  bool relevant(const Workbench&) const override { return says; }
  void draw(Workbench&) override {}
  bool says;
};

struct ArrangedPanels {
  Settings settings;
  Debugger debugger{{}};
  Workbench bench{debugger, settings};
  Arrangement arrangement = started();

  Arrangement started() {
    Panels panels;
    panels.push_back(std::make_unique<IdlePanel>("Why", Topic::Cause, true));
    panels.push_back(std::make_unique<IdlePanel>("Profile", Topic::Cost, false));
    panels.push_back(std::make_unique<IdlePanel>("Timeline", Topic::Run, true));
    panels.push_back(std::make_unique<IdlePanel>("Calls", Topic::Run, true));
    panels.push_back(std::make_unique<IdlePanel>("Variables", Topic::Values, true));
    panels.push_back(std::make_unique<IdlePanel>("Picture", Topic::Picture, true));
    Arrangement fresh(bench);
    fresh.add(std::move(panels));
    return fresh;
  }
  IdlePanel& panel(const char* name) const { return static_cast<IdlePanel&>(*arrangement.find(name)); }
};

// The tab on top is starred.
std::string tabsOf(const Arrangement& arrangement, Area area) {
  std::string text;
  for (const Panel* panel : arrangement.tabsIn(area))
    text += panel->name() + (panel == arrangement.chosenIn(area) ? "* " : " ");
  return text;
}

TEST_CASE_METHOD(ArrangedPanels, "tabs stand by topic, and show only with something to say", "[arrangement]") {
  CHECK(tabsOf(arrangement, Area::Bottom) == "Timeline* Calls Why ");
  panel("Profile").says = true;
  panel("Timeline").says = false;
  CHECK(tabsOf(arrangement, Area::Bottom) == "Calls* Why Profile ");
  CHECK(arrangement.chosenIn(Area::Watches) == nullptr);
}

TEST_CASE_METHOD(ArrangedPanels, "a tab that was opened is there next time, and one that was shown is not",
                 "[arrangement]") {
  arrangement.show(panel("Profile"));
  CHECK(tabsOf(arrangement, Area::Bottom) == "Timeline Calls Why Profile* ");
  CHECK(tabsOf(started(), Area::Bottom) == "Timeline* Calls Why ");
  arrangement.open(panel("Profile"));
  CHECK(tabsOf(started(), Area::Bottom) == "Timeline Calls Why Profile* ");
}

TEST_CASE_METHOD(ArrangedPanels, "moved and closed tabs are remembered until the layout is reset", "[arrangement]") {
  arrangement.move(panel("Calls"), Area::Variables, &panel("Variables"));
  arrangement.move(panel("Why"), Area::Bottom, &panel("Timeline"));
  arrangement.move(panel("Picture"), Area::Variables);
  CHECK(tabsOf(started(), Area::Variables) == "Calls Variables Picture* ");
  CHECK(tabsOf(started(), Area::Bottom) == "Why* Timeline ");
  CHECK(tabsOf(started(), Area::Picture).empty());

  arrangement.close(panel("Why"));
  arrangement.close(panel("Picture"));
  CHECK(tabsOf(started(), Area::Bottom) == "Timeline* ");
  CHECK(arrangement.hasTab(panel("Picture")));
  arrangement.show(panel("Why"));
  CHECK(tabsOf(arrangement, Area::Bottom) == "Why* Timeline ");

  arrangement.reset();
  CHECK(settings == Settings{});
  CHECK(tabsOf(arrangement, Area::Bottom) == "Timeline* Calls Why ");
}

TEST_CASE_METHOD(ArrangedPanels, "a stored layout with unknown or repeated names gives each tab one place",
                 "[arrangement]") {
  settings.areas = {{"variables", {"Gone", "Why", "Why"}}, {"bottom", {"Why"}}, {"nowhere", {"Calls"}}};
  settings.tabs = {{"bottom", "Why"}, {"variables", "Gone"}};
  CHECK(tabsOf(arrangement, Area::Variables) == "Why* Variables ");
  CHECK(tabsOf(arrangement, Area::Bottom) == "Timeline* Calls ");
}

}  // namespace
}  // namespace fragstep
