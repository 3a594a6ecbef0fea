#include "testing/generated/conformance/cells.h"

#include "base/files.h"
#include "testing/generated/conformance/records.h"

namespace assay::generated {
namespace {

std::uint64_t number_for(const std::string& text) {
  return std::stoull(hash_text(text).substr(0, 15), nullptr, 16);
}

// Of the sampled cells, a default run takes one in so many. They are what fits into its time.
std::uint64_t sampling_of(BackEnd back_end) {
  return std::array{6, 6, 32, 16}.at(static_cast<std::size_t>(back_end));
}

// An index of `siblings`. Only the class "target" has operations that some processors lack.
std::size_t owner_of(const Cell& cell, const std::string& cell_class, const std::vector<Variant>& siblings,
                     std::uint64_t lot) {
  const std::size_t drawn = &choose_variant(siblings, lot) - siblings.data();
  if (cell_class != "target") return drawn;
  const Program program = cell.program();
  for (std::size_t step = 0; step < siblings.size(); ++step) {
    const std::size_t index = (drawn + step) % siblings.size();
    const Variant& variant = siblings[index];
    if (variant.dialect(INT32_MAX).claims(program) && (variant.runs_opt || !cell.needs_opt)) return index;
  }
  return drawn;
}

}  // namespace

const Strings kCellClasses = split("integer float convert vector fold memory call control target", ' ');

Program Cell::program() const {
  Program program{name, number_for(name)};
  Random random(program.seed + 1);
  Builder builder(program.body, random);
  write(program, builder, random);
  return program;
}

std::string class_of(const Operation& operation) {
  static const std::map<std::string, std::string> joined{{"bits", "integer"},
                                                         {"saturating", "integer"},
                                                         {"atomic", "memory"},
                                                         {"cross-lane", "target"},
                                                         {"intrinsic", "target"}};
  if (operation.group == "compare")
    return operation.admits(kInt, kInt) ? "integer" : operation.name == "select.whole" ? "vector" : "float";
  return joined.contains(operation.group) ? joined.at(operation.group) : operation.group;
}

std::string stem_of(const Operation& operation, Type t, Type u) {
  return fmt::format("{}.{}{}", operation.name, t.name(), operation.has_u() ? "." + u.name() : "");
}

std::vector<Cell> cells_of(const std::string& cell_class) {
  if (cell_class == "fold") return fold_cells();
  std::vector<Cell> cells = operation_cells(cell_class);
  if (cell_class == "call") std::ranges::move(argument_cells(), std::back_inserter(cells));
  std::ranges::move(shape_cells(cell_class), std::back_inserter(cells));
  return cells;
}

std::vector<Program> programs_of(const std::string& cell_class, const Variant& variant, bool is_rest,
                                 int llvm) {
  const Dialect dialect = variant.dialect(llvm);
  std::vector<Variant> siblings = variants();
  std::erase_if(siblings, [&](const Variant& other) { return other.back_end != variant.back_end; });
  std::set<std::size_t> own;
  std::set<std::string> listed;
  for (std::size_t index = 0; index < siblings.size(); ++index) {
    if (!variant.stands_for(siblings[index])) continue;
    own.insert(index);
    listed.merge(cells_for_opcodes(fmt::format("conformance/{}/{}", cell_class, siblings[index].name())));
  }
  std::vector<Program> programs;
  for (const Cell& cell : cells_of(cell_class)) {
    if (cell.is_for_blocks && !dialect.has_blocks()) continue;
    const std::uint64_t lot = number_for(name_of(variant.back_end) + cell.name);
    const bool is_own = own.contains(owner_of(cell, cell_class, siblings, lot >> 20));
    const bool is_default =
        listed.contains(cell.name) || cell.rank == Cell::kEverywhere ||
        (is_own && (cell.rank != Cell::kSampled || lot % sampling_of(variant.back_end) == 0));
    if (is_rest ? is_default || (!is_own && cell.rank != Cell::kCommon) : !is_default) continue;
    if (Program program = cell.program(); dialect.claims(program)) programs.push_back(std::move(program));
  }
  return programs;
}

}  // namespace assay::generated
