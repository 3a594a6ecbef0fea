#pragma once

#include "testing/generated/ir/builder.h"
#include "testing/generated/variant.h"

// The cells of the conformance tests: small programs, as products of the tables of operations and types.
namespace assay::generated {

struct Cell {
  // How soon a run gets to it.
  enum Rank : std::uint8_t {
    kEverywhere,  // In a default run, on every variant.
    kCommon,      // In a default run; and in a full one, on every variant.
    kRequired,    // In a default run.
    kSampled,     // One in some is in a default run.
  };

  std::string name;  // "operation.types.mode".
  Rank rank = kSampled;
  std::function<void(Program&, Builder&, Random&)> write;
  bool is_for_blocks = false;  // Where a block is one thread, it would repeat another cell.
  bool needs_opt = false;

  // Always the same one.
  Program program() const;
};

// Where the operands come from, in a cell of one operation.
inline constexpr std::array kModeNames{"divergent",        "uniform", "mixed", "constant",
                                       "uniform-constant", "folded",  "edges"};

// Each is a folder of tests.
extern const Strings kCellClasses;

// All of one class, whatever the back end claims.
std::vector<Cell> cells_of(const std::string& cell_class);

// Those that a test takes, which the release claims to support. A cell has the same variant in every run, and
// new cells move no others. `is_rest` asks for those that only a full run has.
std::vector<Program> programs_of(const std::string& cell_class, const Variant& variant, bool is_rest,
                                 int llvm);

// The class and the name, up to the mode, of the cells that test this node's operation alone.
std::string class_of(const Operation& operation);
std::string stem_of(const Operation& operation, Type t, Type u);

// What the files of this folder give.
std::vector<Cell> operation_cells(const std::string& cell_class);
std::vector<Cell> argument_cells();
std::vector<Cell> byte_cells();
std::vector<Cell> fold_cells();
std::vector<Cell> known_bits_cells();
std::vector<Cell> shape_cells(const std::string& cell_class);
std::vector<Cell> twin_cells();

}  // namespace assay::generated
