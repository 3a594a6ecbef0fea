#pragma once

#include "sim/ptx/thread.h"

namespace assay::sim::ptx {

// Does the work of a function that the driver supplies, and gives its result. These are the system calls of
// the PTX Writer's Guide to Interoperability. Throws Unsupported for any other name.
Bits call_system(Thread& thread, const std::string& name, const std::vector<Bits>& arguments);

}  // namespace assay::sim::ptx
