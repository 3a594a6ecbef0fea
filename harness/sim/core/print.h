#pragma once

#include <string>

#include "sim/core/value.h"

// A kernel's printf, whose formatting is the host's work on a GPU too.
namespace assay::sim {

// What follows the format, in whatever way the machine passes it.
class PrintArguments {
 public:
  virtual ~PrintArguments() = default;

  virtual Bits next_number(std::size_t bytes) = 0;
  virtual std::string next_text() = 0;
};

// As C does. A conversion that a GPU lacks, such as %n, is printed as it stands.
std::string format_print(std::string_view format, PrintArguments& arguments);

}  // namespace assay::sim
