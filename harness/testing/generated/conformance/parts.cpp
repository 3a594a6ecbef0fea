#include "testing/generated/conformance/parts.h"

namespace assay::generated {

NodeId Parts::input(std::size_t number, Type type) {
  const auto [entry, is_new] = inputs_.try_emplace({number, type.name()});
  if (is_new) entry->second = builder.input(program_, {type, source_});
  return entry->second;
}

NodeId Parts::around(const std::string& name, NodeId first, bool has_constants, std::size_t next_input,
                     bool swaps) {
  const Operation& operation = operation_named(name);
  const Type t = builder.type_of(first);
  const std::size_t count = operation.types(t, t).size() - 1;
  std::vector<NodeId> operands;
  for (std::size_t index = 0; index < count; ++index) {
    const bool is_given = index == (swaps && count > 1 ? 1 : 0);
    operands.push_back(
        !is_given && has_constants
            ? builder.constant_for(operation, t, t, index)
            : builder.made_fit(is_given ? first : input(next_input++ % 3, t), operation, t, index));
  }
  return builder.apply(operation, t, t, operands);
}

NodeId Parts::lane(NodeId vector, int index) {
  const Type type = builder.type_of(vector);
  return builder.apply(operation_named("extractelement"), type, type, {vector, builder.splat(kInt, index)});
}

NodeId narrow(Parts& parts, const std::string& how, std::size_t input, Type type, int bits) {
  const NodeId whole = parts.input(input, type);
  if (how == "zext" || how == "sext")
    return parts.convert(how, parts.convert("trunc", whole, type.integers(bits)), type);
  return parts.with(how, whole, type.width - bits);
}

// Only AMDGPU has other instructions for uniform values, and only of these widths.
void add_cell(std::vector<Cell>& cells, const std::string& name, Type type, const Form& form, int forms,
              Cell::Rank rank) {
  for (const Input::Source source : {Input::kDivergent, Input::kUniform}) {
    const bool is_uniform = source == Input::kUniform;
    if (is_uniform && (type.is_vector() || type.width < 32 || type == Type::named("f64"))) continue;
    const auto write = [=](Program& program, Builder& builder, Random& random) {
      Parts parts(program, builder, random, source);
      for (int number = 0; number < forms; ++number) program.body.results.push_back(form(parts, number));
    };
    cells.push_back({fmt::format("{}.{}.{}", name, type.name(), is_uniform ? "uniform" : "divergent"), rank,
                     write, is_uniform});
  }
}

}  // namespace assay::generated
