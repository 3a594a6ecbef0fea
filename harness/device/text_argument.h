#pragma once

#include <optional>
#include <string>

#include "device/device.h"

namespace assay {

// An argument of `assay exec`: a scalar `u32:7`, a buffer `buf:f32:1,2.5`, or `out:i64:N`.
struct TextArgument {
  enum class Role : std::uint8_t { kScalar, kInput, kOutput };

  struct Type {
    std::string name;
    Argument::Kind kind;
    std::size_t size;
  };

  Role role;
  Type type;
  std::string bytes;

  // Throws Error.
  static TextArgument parse(const std::string& text);

  Argument as_scalar() const;

  // "1 2.5": floats in the fewest digits that give them back.
  std::string format(const std::string& contents) const;
};

}  // namespace assay
