#pragma once

#include <optional>
#include <string_view>

#include "base/text.h"
#include "model/launch.h"
#include "sim/core/value.h"

namespace assay {

// The type of a scalar argument, or of a buffer's elements.
struct ElementType {
  std::string_view name;  // "u32", "bf16".
  sim::Type type;
  std::string_view numpy_code;  // Without the byte order.

  // Throws Error.
  static const ElementType& named(std::string_view name);
  // Null if there is none.
  static const ElementType* of_numpy(std::string_view code);

  std::size_t bytes() const { return type.bytes(); }
  bool is_float() const { return type.is_float(); }
  Argument scalar(sim::Bits bits) const;

  // Hexadecimal gives the bits, whatever the type.
  std::optional<sim::Bits> parse(std::string_view text) const;
  // A float has the fewest digits that give it back.
  std::string format(sim::Bits bits) const;
  // Of a float.
  double value_of(sim::Bits bits) const;
};

// The contents of a buffer or a variable.
struct Array {
  const ElementType* type = nullptr;
  std::string bytes;
  std::vector<std::size_t> shape;  // Of one that was read from a .npy file.
  std::uint64_t address = 0;       // Of a buffer on a device.
  std::string undefined;  // A mask for each byte, of the bits that a simulator knows to be poison; or empty.

  std::size_t size() const { return bytes.size() / type->bytes(); }
  sim::Bits operator[](std::size_t index) const;
  void push_back(sim::Bits bits) { bytes.append(reinterpret_cast<const char*>(&bits), type->bytes()); }
  // Each element after a space.
  std::string text() const;
};

inline constexpr std::size_t kLargestArray = std::size_t{256} << 20;  // In bytes.

}  // namespace assay
