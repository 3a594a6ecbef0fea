#pragma once

#include "device/buffer.h"
#include "device/interface.h"
#include "device/text_argument.h"

namespace assay {

// One launch as a user writes it, for `assay exec` or in the launches of `assay check`.
struct Call {
  // The device's variable is given the contents of a buffer, or the bytes of a scalar or a struct.
  struct Variable {
    TextArgument value;  // Its label is the name that the user wrote.
    bool is_only_read = false;
  };

  // What each buffer and variable holds, by its label.
  using Arrays = std::vector<std::pair<std::string, Array>>;

  Launch shape;  // With the kernel as the user names it, and no arguments.
  std::vector<TextArgument> arguments;
  std::vector<Variable> variables;

  // A variable is NAME=ARGUMENT, or NAME=TYPE if it is only to be read. Throws Error.
  static Call parse(Launch shape, const Strings& arguments, const Strings& variables,
                    const TextArgument::Context& context);

  // Those of the arrays that `perform` gives.
  Strings labels() const;

  // Gives the arrays before the launch and after it. `module` is what the device has loaded. Throws as
  // Device::launch does.
  std::pair<Arrays, Arrays> perform(Device& device, const ModuleInterface& module) const;
};

}  // namespace assay
