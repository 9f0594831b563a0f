#pragma once

namespace fragstep::dap {

// Serves one client on standard input and output until it disconnects or its input ends. Throws InputError if the
// framing breaks, once the requests before that are answered.
void serve();

}  // namespace fragstep::dap
