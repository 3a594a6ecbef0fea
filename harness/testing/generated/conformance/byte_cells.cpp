// Cells that take words apart into bytes. A back end follows each byte to its source, to make a permute or a
// dot product of the whole.

#include "testing/generated/conformance/parts.h"

namespace assay::generated {
namespace {

void add_joined(std::vector<Cell>& cells, const std::string& high, const std::string& low) {
  const Form form = [=](Parts& parts, int number) {
    const int bits = 8 * (1 + number);
    const int rest = kInt.width - bits;
    const NodeId upper = parts.with(high, parts.input(0, kInt), high == "shl" ? rest : ones(bits) << rest);
    return parts.builder.apply("or", {upper, narrow(parts, low, 1, kInt, rest)});
  };
  add_cell(cells, fmt::format("bytes-of-{}-and-{}", high, low), kInt, form, 3, Cell::kCommon);
}

// Half of the products are of one vector's first word and the other's last, and half the other way round.
NodeId crossed_dot_product(Parts& parts, Type type, const std::string& extension) {
  const int in_word = kInt.width / type.width;
  const auto factor = [&](int side, int place) {
    const bool is_in_last_word = (2 * place / in_word) != side;
    const int index = place + (is_in_last_word ? type.lanes - in_word : 0);
    return parts.convert(extension, parts.lane(parts.input(side, type), index), kInt);
  };
  NodeId sum = parts.builder.apply("mul", {factor(0, 0), factor(1, 0)});
  for (int place = 1; place < in_word; ++place)
    sum = parts.builder.apply("add", {sum, parts.builder.apply("mul", {factor(0, place), factor(1, place)})});
  return sum;
}

// Few processors have the instruction, and a uniform vector is loaded in other pieces than a divergent one.
void add_dot_products(std::vector<Cell>& cells, Type type, const std::string& extension) {
  for (const Input::Source source : {Input::kDivergent, Input::kUniform}) {
    const bool is_uniform = source == Input::kUniform;
    const auto write = [=](Program& program, Builder& builder, Random& random) {
      Parts parts(program, builder, random, source);
      program.body.results = {crossed_dot_product(parts, type, extension)};
    };
    cells.push_back(
        {fmt::format("dot-of-{}.{}.{}", extension, type.name(), is_uniform ? "uniform" : "divergent"),
         Cell::kEverywhere, write, is_uniform});
  }
}

}  // namespace

std::vector<Cell> byte_cells() {
  std::vector<Cell> cells;
  for (const std::string& low : split("lshr ashr zext sext", ' ')) {
    for (const char* high : {"shl", "and"}) add_joined(cells, high, low);
  }
  for (const Type type : types_named("v4i8 v8i8 v4i16")) {
    for (const char* extension : {"zext", "sext"}) add_dot_products(cells, type, extension);
  }
  return cells;
}

}  // namespace assay::generated
