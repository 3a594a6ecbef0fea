#pragma once

#include <initializer_list>

#include "layout.h"

namespace assay::counter {

// Writes the few instructions that translations are made of.
struct Assembler {
  static constexpr std::uint8_t kRax = 0, kRcx = 1;
  using Bytes = std::initializer_list<std::uint8_t>;

  Address cursor;

  void bytes(Bytes values) {
    for (const std::uint8_t value : values) *at<std::uint8_t>(cursor++) = value;
  }
  void copy(Address from, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) bytes({*at<std::uint8_t>(from + index)});
  }
  // An instruction that ends in 32 bits.
  void with_word(Bytes start, std::uint64_t word) {
    bytes(start);
    set_word(cursor, word);
    cursor += 4;
  }
  void jump(Address to) { with_word({0xe9}, to - (cursor + 5)); }

  // These take the offset of a field of the Thread.
  void load(std::uint8_t into, std::size_t field) { on_field(0x8b, into, field); }
  void store(std::uint8_t from, std::size_t field) { on_field(0x89, from, field); }
  void set(std::size_t field, std::uint64_t value) {
    on_field(0xc7, 0, field);
    with_word({}, value);
  }
  void subtract(std::size_t field, std::uint8_t amount) {
    on_field(0x83, 5, field);
    bytes({amount});
  }
  void jump_through(std::size_t field) { on_field(0xff, 4, field); }

  static void set_word(Address place, std::uint64_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    __builtin_memcpy(at<void>(place), &word, sizeof word);
  }

 private:
  void on_field(std::uint8_t opcode, std::uint8_t operand, std::size_t field) {
    with_word({0x65, 0x48, opcode, static_cast<std::uint8_t>((operand << 3) | 4), 0x25}, field);
  }
};

}  // namespace assay::counter
