#pragma once

#include <map>
#include <optional>

#include "base/text.h"
#include "sim/core/value.h"

// A code object as the executor needs it: loaded, and with its code disassembled by LLVM.
namespace assay::sim::amdgpu {

// What sets the processors apart, beyond the names of their instructions.
struct Processor {
  std::string_view name;
  int generation = 9;
  bool has_accumulators = false;     // They share one file with the vector registers.
  bool has_packed_ids = false;       // A work-item's three numbers are all in v0.
  bool sets_up_scratch = false;      // Or else the kernel's prologue does.
  std::size_t lds_bytes = 64 << 10;  // For one group.
};

inline constexpr Processor kProcessors[]{
    {"gfx900"},
    {"gfx906"},
    {"gfx90a", 9, true, true},
    {"gfx942", 9, true, true, true},
    {"gfx950", 9, true, true, true, 160 << 10},
    {"gfx1030", 10},
    {"gfx1100", 11, false, true, true},
    {"gfx1201", 12, false, true, true},
};

// The 64 bytes from which the hardware starts a kernel. The names are those of LLVM's AMDGPUUsage.
struct Descriptor {
  std::uint32_t group_segment_fixed_size, private_segment_fixed_size, kernarg_size, reserved0;
  std::int64_t kernel_code_entry_byte_offset;
  std::uint32_t reserved1[5];
  std::uint32_t compute_pgm_rsrc3, compute_pgm_rsrc1, compute_pgm_rsrc2;
  std::uint16_t kernel_code_properties, kernarg_preload;
  std::uint32_t reserved2;
};

struct Kernel {
  struct Parameter {
    std::string kind;  // The metadata's .value_kind.
    std::size_t offset = 0, size = 0;

    bool is_hidden() const { return kind.starts_with("hidden_"); }
  };

  std::string symbol;  // Of its descriptor.
  Descriptor descriptor{};
  Bits descriptor_address = 0;  // In the image.
  std::vector<Parameter> parameters;
  std::size_t argument_bytes = 0;
  std::size_t most_items = 0;  // In a group.
  std::vector<std::size_t> required_group;

  // Of the arguments that a caller gives. The runtime supplies the hidden ones.
  std::vector<std::size_t> explicit_sizes() const {
    std::vector<std::size_t> sizes;
    for (const Parameter& parameter : parameters) {
      if (!parameter.is_hidden()) sizes.push_back(parameter.size);
    }
    return sizes;
  }
};

// One instruction, as llvm-objdump prints it.
struct Line {
  Site address = 0;  // In the image.
  std::uint32_t bytes = 0;
  std::uint32_t first_word = 0;
  std::string_view text;
  std::uint32_t last_word = 0;  // Its literal, if it has one.
};

struct Program {
  Processor processor;
  std::string image;        // Its segments, each at its address.
  Bits first_writable = 0;  // Of the image.
  struct Relocation {
    Bits place, target;  // Both in the image.
    int shift, bytes;    // Of the part of the target's address that goes there.
  };
  std::vector<Relocation> relocations;
  std::map<std::string, Kernel> kernels;
  struct Variable {
    Bits address, bytes;  // Within the image.
  };
  std::map<std::string, Variable> variables;
  std::string listing;  // What `llvm-objdump -d` printed.
};

// In the order of their addresses. They point into the listing.
std::vector<Line> lines_in(std::string_view listing);

inline Bits field(Bits word, int first, int count) { return word >> first & low_bits(count); }

}  // namespace assay::sim::amdgpu
