// Cells that compute f(x, y) beside f(y, x). A back end commutes an instruction to see whether it repeats
// another, and must take along whatever it has folded into each operand: a choice of lane, or a sign.

#include "testing/generated/conformance/parts.h"

namespace assay::generated {
namespace {

// What the operation is given of an input. `place` is 0 for its first operand.
using Operand = std::function<NodeId(Parts&, NodeId input, int place, int pair)>;

NodeId reversed(Parts& parts, NodeId vector) {
  const Type type = parts.builder.type_of(vector);
  NodeId result = vector;
  for (int lane = 0; lane < type.lanes; ++lane) {
    result = parts.builder.apply(
        operation_named("insertelement"), type, type,
        {result, parts.lane(vector, type.lanes - 1 - lane), parts.builder.splat(kInt, lane)});
  }
  return result;
}

void add_twins(std::vector<Cell>& cells, const std::string& how, Type type, const Operand& operand,
               int pairs = 1) {
  for (const std::string& name : split(type.is_float() ? "fadd fsub fmul minnum" : "add sub mul smin", ' ')) {
    const Form form = [=](Parts& parts, int number) {
      std::vector<NodeId> operands;
      for (const int place : {0, 1})
        operands.push_back(operand(parts, parts.input((number + place) % 2, type), place, number / 2));
      return parts.builder.apply(name, operands);
    };
    add_cell(cells, fmt::format("twin-{}-of-{}", name, how), type, form, 2 * pairs, Cell::kCommon);
  }
}

}  // namespace

std::vector<Cell> twin_cells() {
  // Every lane is used, since a vector with one use is loaded as that lane alone.
  const Operand same_lanes = [](Parts& parts, NodeId input, int /*place*/, int pair) {
    return parts.lane(input, pair);
  };
  const Operand crossed_lanes = [](Parts& parts, NodeId input, int place, int /*pair*/) {
    return parts.lane(input, 1 - place);
  };
  const Operand first_reversed = [](Parts& parts, NodeId input, int place, int /*pair*/) {
    return place == 0 ? reversed(parts, input) : input;
  };
  std::vector<Cell> cells;
  for (const Type type : types_named("v4i8 v2i16 v2f16 v2f32")) {
    add_twins(cells, "same-lanes", type, same_lanes, type.lanes);
    add_twins(cells, "crossed-lanes", type, crossed_lanes);
    add_twins(cells, "reversed", type, first_reversed);
  }
  for (const Type type : types_named("f16 f32 f64 v2f16 v2f32")) {
    for (const std::string& sign : split("fneg fabs", ' ')) {
      add_twins(cells, sign, type, [=](Parts& parts, NodeId input, int place, int /*pair*/) {
        return place == 0 ? parts.builder.apply(sign, {input}) : input;
      });
    }
  }
  return cells;
}

}  // namespace assay::generated
