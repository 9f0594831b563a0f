#include "app/cli/report.h"
#include "app/commands/commands.h"
#include "app/dap/server.h"

namespace fragstep {
namespace {

ExitStatus runDap(const Arguments& /*arguments*/, Report& report) {
  report.cedeStandardOutput();
  dap::serve();
  return ExitStatus::Done;
}

}  // namespace

const Command kDapCommand{.name = "dap",
                          .summary = "Serve the Debug Adapter Protocol on standard input and output",
                          .file = FileArgument::None,
                          .run = runDap};

}  // namespace fragstep
