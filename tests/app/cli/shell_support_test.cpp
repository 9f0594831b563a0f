#include "tests/app/command_line.h"
#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("Completion offers what can stand at the cursor", "[completion]") {
  const ScratchFolder folder;
  const auto choicesAfter = [&](const std::string& words) {
    return runLine(folder, "fragstep --complete " + words + " | cut -f1 | paste -sd' '").out;
  };
  CHECK(choicesAfter("pro") == "probe profile :files\n");
  CHECK(choicesAfter("trace a.frag --f") == "--fragment --format --frame --fill --face\n");
  CHECK(choicesAfter("trace a.frag --format ''") == "json skia text\n");
  CHECK(choicesAfter("render a.frag --json -o ''") == ":files\n");
  CHECK(choicesAfter("check -I ''") == ":folders\n");
  CHECK(choicesAfter("check --size ''") == "\n");
  CHECK(choicesAfter("check sample:ra") == "sample:rainbow\n");
  CHECK(choicesAfter("a.frag --pi") == "--pixel\n");
  CHECK(choicesAfter("dap -") == "--help\n");
  CHECK(choicesAfter("") == "\n");
}

TEST_CASE("Bash's script completes words that it has split at a colon, and files", "[completion]") {
  const ScratchFolder folder;
  folder.write("my shader.frag", "");
  folder.write("try", "source '" FRAGSTEP_SOURCE_DIR R"(/assets/completion/fragstep.bash'
    COMP_LINE=$2 COMP_POINT=${#2}
    _fragstep "$1" "$3"
    printf '[%s]' "${COMPREPLY[@]}")");
  const auto replyTo = [&](const std::string& line, const std::string& word) {
    return runLine(folder, "bash try '" FRAGSTEP_PROGRAM "' '" + line + "' '" + word + "'").out;
  };
  CHECK(replyTo("fragstep check sample:ra", "ra") == "[rainbow]");
  CHECK(replyTo("fragstep check my", "my") == "[my shader.frag]");
  CHECK(replyTo("fragstep render --backend ", "") == "[cpu][gl]");
}

TEST_CASE("The manual page has every option that the help has", "[completion]") {
  const ScratchFolder folder;
  const Outcome missing = runLine(folder, R"(fragstep --manual | sed 's/\\-/-/g' > page
    for command in $(fragstep --complete '' | cut -sf1); do fragstep "$command" --help; done |
      grep -oE -- '--[a-z0-9-]+' | sort -u > options
    while read -r option; do grep -qF -- "$option" page || echo "$option"; done < options)");
  CHECK(missing.out.empty());
  CHECK_THAT(folder.read("options"), ContainsSubstring("--fail-on"));
  CHECK(folder.read("page").starts_with(".TH FRAGSTEP 1"));
}

}  // namespace fragstep
