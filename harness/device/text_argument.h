#pragma once

#include "base/files.h"
#include "device/element_type.h"

namespace assay {

// A kernel's argument as a user writes it: a scalar `u32:7`, a buffer such as `buf:f32:1,2.5` or
// `rand:i32:64`, or a struct of those that is passed by value. docs/devices.md has all the forms.
struct TextArgument {
  // What the text leaves open.
  struct Context {
    std::uint64_t seed = 1;
    fs::path folder;  // That files are named from.
  };

  std::string label;  // "arg1"; in a struct "arg1.0".
  Array contents;     // With no type, of a struct.
  bool is_buffer = false;
  std::vector<TextArgument> fields;

  // A random buffer depends on the seed and on its label alone. Throws Error.
  static TextArgument parse(const std::string& text, const std::string& label, const Context& context);

  // Itself, or those among its fields.
  std::vector<const TextArgument*> buffers() const;
};

}  // namespace assay
