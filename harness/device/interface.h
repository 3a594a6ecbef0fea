#pragma once

#include <map>
#include <optional>

#include "base/text.h"
#include "model/launch.h"

// What a module says of itself, with no device at hand. The drivers of GPUs trust their callers, and would
// read an argument that is missing or too short from whatever lies in the host's memory.
namespace assay {

struct KernelInterface {
  struct Parameter {
    // As far as the module tells: PTX, for one, need not mark a pointer or a float.
    enum Kind : std::uint8_t { kValue, kPointer, kFloat };

    std::size_t bytes = 0;
    Kind kind = kValue;
  };

  std::optional<std::vector<Parameter>> parameters;  // Unless the format keeps them to itself.
  std::size_t most_threads = SIZE_MAX;               // In a block.
  std::optional<Extent> required_block;
  bool may_have_dynamic_shared = false;

  std::vector<std::size_t> parameter_sizes() const;
};

struct ModuleInterface {
  // By symbol. What cannot be read is left out, and to the device.
  std::map<std::string, KernelInterface> kernels;
  std::map<std::string, std::size_t> variables;  // With their bytes. The compiler's own are not among them.

  // Of a module in any format. Throws KernelFault if it is malformed.
  static ModuleInterface of(std::string_view bytes);

  // The symbol that a user means (see symbols_named), or if none fits, `given` itself, which the device may
  // know. They throw Error if several fit.
  std::string kernel_named(const std::string& given) const;
  std::string variable_named(const std::string& given) const;

  // For a reader: each kernel with its parameters, then the variables.
  std::string text() const;
};

}  // namespace assay
