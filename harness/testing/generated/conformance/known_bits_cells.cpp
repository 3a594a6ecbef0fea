// Cells in which the compiler knows some bits of the operands, or needs only some of the result. It may then
// compute in a narrower type, or leave out a mask or an extension.

#include "testing/generated/conformance/parts.h"

namespace assay::generated {
namespace {

NodeId of_narrow_operands(Parts& parts, int number, Type type, const std::string& name,
                          const std::string& how, int bits) {
  // A bit fewer and a bit more show whether the compiler's limit is in the right place.
  const int own = std::max(bits + (how.ends_with("shr") ? std::array{0, 0, -1, 1}.at(number) : 0), 1);
  const Operation& operation = operation_named(name.starts_with("mulhi") ? "mul" : name);
  const std::string other = number == 3 && how == "sext" ? "zext" : how;
  const NodeId second = number == 1
                            ? parts.builder.constant_for(operation, type, type, 1)
                            : parts.builder.made_fit(narrow(parts, other, 1, type, own), operation, type, 1);
  const NodeId result =
      parts.builder.apply(operation, type, type, {narrow(parts, how, 0, type, own), second});
  if (name.starts_with("mulhi"))
    return parts.with(how == "sext" || how == "ashr" ? "ashr" : "lshr", result, type.width / 2);
  return name == "mul" && number == 2 ? parts.builder.apply("add", {result, parts.input(2, type)}) : result;
}

void add_narrow_operands(std::vector<Cell>& cells, Type type, const std::string& name,
                         const std::string& how) {
  for (const int bits : {1, 8, 16, 24, 32}) {
    const Form form = [=](Parts& parts, int number) {
      return of_narrow_operands(parts, number, type, name, how, bits);
    };
    if (bits < type.width) add_cell(cells, fmt::format("{}-of-{}{}", name, how, bits), type, form, 4);
  }
}

void add_narrow(std::vector<Cell>& cells) {
  for (const Type type : types_named("i16 i32 i64 v2i16 v2i32")) {
    for (const std::string& how : split("zext sext lshr ashr", ' ')) {
      for (const std::string& name :
           split("add sub mul mulhi udiv sdiv urem srem shl lshr ashr smin umax icmp.slt icmp.ult", ' '))
        add_narrow_operands(cells, type, name, how);
      for (const std::string& name : split("uitofp sitofp", ' ')) {
        for (const Type real : types_named("f16 f32 f64")) {
          add_cell(
              cells, fmt::format("{}-{}-of-{}", name, real.name(), how), type, [=](Parts& parts, int number) {
                const int bits = std::min(std::array{1, 8, 11, 16, 24, 32}.at(number), type.width - 1);
                return parts.convert(name, narrow(parts, how, 0, type, bits), real.with_lanes(type.lanes));
              });
        }
      }
    }
  }
}

// The extension may be of the other kind than the operands' own, and then they are not narrow after all.
void add_extended_twice(std::vector<Cell>& cells, Type type, const std::string& name,
                        const std::string& outer, const std::string& how) {
  const Type wide = type.integers(2 * type.width);
  const Form form = [=](Parts& parts, int number) {
    const int bits = type.width * std::array{2, 4, 5, 6}.at(number) / 8;
    const auto operand = [&](std::size_t input) {
      return parts.convert(outer, narrow(parts, how, input, type, bits), wide);
    };
    const Operation& operation = operation_named(name == "mulhi" ? "mul" : name);
    const NodeId result = parts.builder.apply(
        operation, wide, wide, {operand(0), parts.builder.made_fit(operand(1), operation, wide, 1)});
    return name == "mulhi" ? parts.convert("trunc", parts.with("lshr", result, type.width), type) : result;
  };
  add_cell(cells, fmt::format("{}-of-{}-of-{}", name, outer, how), type, form, 4,
           name.starts_with("mul") && type == kInt ? Cell::kRequired : Cell::kSampled);
}

// The ends of bytes and of the word, and some places beyond it, where an instruction may read only low bits.
Word draw_position(Random& random) {
  return std::array{0, 0, 1, 7, 8, 8, 16, 16, 24, 31, 32, 40, 48, 56}.at(random.below(14));
}

// Keeps some bits of the value, or extends a sign. That does nothing if the compiler is right about the
// others.
NodeId probe(Parts& parts, NodeId value) {
  const int bits = 8 * static_cast<int>(1 + parts.random.below(3));
  switch (parts.random.below(5)) {
    case 0:
      return parts.with("and", value, ones(bits));
    case 1:
      return parts.with("ashr", parts.with("shl", value, bits), bits);
    case 2:
      return parts.with("lshr", value, bits);
    case 3:
      return parts.with("ashr", value, bits);
    default:
      return value;
  }
}

NodeId probed_result(Parts& parts, const Operation& operation, const std::string& how) {
  std::vector<NodeId> operands;
  while (operands.size() + 1 < operation.types(kInt, kInt).size()) {
    const std::size_t place = operands.size();
    const int bits = std::array{4, 8, 16, 24}.at(parts.random.below(4));
    const NodeId operand = place > 0 && parts.random.below(3) > 0
                               ? parts.builder.splat(kInt, draw_position(parts.random))
                           : how == "any" ? parts.input(place, kInt)
                                          : narrow(parts, how, place, kInt, bits);
    operands.push_back(parts.builder.made_fit(operand, operation, kInt, place));
  }
  return probe(parts, parts.builder.apply(operation, kInt, kInt, operands));
}

// A back end says by itself what is known of its own intrinsics, so those are all in a default run.
void add_probed(std::vector<Cell>& cells) {
  const Strings common = split(
      "add sub mul udiv sdiv urem srem shl lshr ashr smin smax umin umax abs ctlz cttz ctpop bswap "
      "bitreverse "
      "fshl fshr uadd.sat usub.sat sadd.sat ssub.sat",
      ' ');
  for (const Operation& operation : operations()) {
    const bool is_own =
        operation.group == "intrinsic" &&
        std::ranges::all_of(operation.types(kInt, kInt), [](Type type) { return type == kInt; });
    if (!is_own && !contains(common, operation.name)) continue;
    for (const std::string& how : split("any lshr ashr", ' ')) {
      add_cell(
          cells, fmt::format("bits-of-{}-of-{}", operation.name, how), kInt,
          [&operation, how](Parts& parts, int /*number*/) { return probed_result(parts, operation, how); },
          is_own ? 48 : 12, is_own ? Cell::kRequired : Cell::kSampled);
    }
  }
}

}  // namespace

std::vector<Cell> known_bits_cells() {
  std::vector<Cell> cells;
  add_narrow(cells);
  for (const Type type : types_named("i16 i32")) {
    for (const std::string& name : split("add sub mul mulhi udiv sdiv", ' ')) {
      for (const std::string& outer : split("zext sext", ' ')) {
        for (const std::string& how : split("zext sext lshr ashr", ' '))
          add_extended_twice(cells, type, name, outer, how);
      }
    }
  }
  add_probed(cells);
  return cells;
}

}  // namespace assay::generated
