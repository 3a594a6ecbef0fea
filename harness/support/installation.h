#pragma once

#include <string>

#include "support/files.h"

// Where the harness finds what it needs. A build tree has the layout of an installation:
//
//   bin/assay
//   share/assay/            the cases and the lit configuration; a link to the checkout
//   libexec/assay/judges/   links to lit, FileCheck and the validators
namespace assay::installation {

fs::path executable();
fs::path data();
fs::path judges();

// The value of an environment variable, or "".
std::string setting(const char* name);

}  // namespace assay::installation
