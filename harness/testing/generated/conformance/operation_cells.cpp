// Cells of one operation each, with its operands from every kind of place.

#include "testing/generated/conformance/cells.h"
#include "testing/generated/ir/values.h"

namespace assay::generated {
namespace {

enum class Mode : std::uint8_t {
  kDivergent,
  kUniform,
  kMixed,     // Each operand in turn is uniform, and the others divergent.
  kConstant,  // Each operand in turn is a constant, and the others divergent, or uniform.
  kUniformConstant,
  kFolded,  // All are constants.
};

// The least that shows a value going the wrong way round a branch or a loop.
Body plain_body(const std::string& results, Type t, std::size_t number, Random& random) {
  Body body;
  Builder builder(body, random);
  const NodeId first = builder.parameter(0, t);
  const NodeId second = builder.parameter(1, t);
  const Strings steps = split(t.is_float() ? "fsub fmul fadd maxnum" : "sub xor add or", ' ');
  body.results = {builder.apply(steps.at(number), {first, second})};
  if (results == "T T") body.results.push_back(first);
  if (results == "T i1") {
    const NodeId less = builder.apply(t.is_float() ? "fcmp.olt" : "icmp.ult", {body.results.front(), second});
    body.results.push_back(t.is_vector() ? builder.apply(operation_named("extractelement"), t.integers(1),
                                                         t.integers(1), {less, builder.splat(kInt, 1)})
                                         : less);
  }
  return body;
}

std::size_t results_for(Mode mode, std::size_t operands, const Operation& operation, Type t) {
  const std::size_t repeats = t.bits() > 128 ? 1 : t.is_vector() ? 2 : 3;
  if (mode == Mode::kMixed) return operands;
  if (operation.precondition == Operation::kConstant) return 1;
  if (mode >= Mode::kConstant) return repeats * (mode == Mode::kFolded ? 3 : operands);
  // Each has other numbers, such as a shuffle's mask.
  return operation.draw_numbers && operation.bodies.empty() && operation.group != "atomic" &&
                 operation.group != "memory"
             ? repeats
             : 1;
}

void write_cell(const Operation& operation, Type t, Type u, Mode mode, Program& program, Builder& builder,
                Random& random) {
  const std::size_t count = operation.types(t, u).size() - 1;
  const auto inputs = [&](Input::Source source) {
    std::vector<NodeId> nodes;
    while (nodes.size() < count)
      nodes.push_back(builder.input(program, input_for(operation, t, u, nodes.size(), source)));
    return nodes;
  };
  const bool is_uniform = mode == Mode::kUniform || mode == Mode::kUniformConstant;
  const auto usual = mode == Mode::kFolded ? std::vector<NodeId>(count)
                                           : inputs(is_uniform ? Input::kUniform : Input::kDivergent);
  const auto uniform = mode == Mode::kMixed ? inputs(Input::kUniform) : usual;
  for (std::size_t result = 0; result < results_for(mode, count, operation, t); ++result) {
    std::vector<NodeId> operands = usual;
    for (std::size_t index = 0; index < count; ++index) {
      if (index != result % count && mode != Mode::kFolded) continue;
      operands[index] =
          mode >= Mode::kConstant ? builder.constant_for(operation, t, u, index) : uniform[index];
    }
    std::vector<Body> bodies;
    for (const std::string& shape : operation.bodies)
      bodies.push_back(plain_body(shape, t, bodies.size(), random));
    program.body.results.push_back(builder.apply(operation, t, u, operands, bodies));
  }
}

// opt has folds of its own for a back end's intrinsics, mostly where an operand is at an edge. Each operand
// in turn is each principal value. So are all of them together, and in the first result none is.
Cell edges_cell(const Operation& operation) {
  const Type t = operation.instances().front().first;
  const auto write = [&operation, t](Program& program, Builder& builder, Random& random) {
    std::vector<NodeId> inputs;
    while (inputs.size() + 1 < operation.types(t, t).size())
      inputs.push_back(builder.input(program, input_for(operation, t, t, inputs.size(), Input::kDivergent)));
    const auto add = [&](const std::vector<NodeId>& operands) {
      program.body.results.push_back(builder.apply(operation, t, t, operands));
    };
    add(inputs);
    for (std::size_t number = 0; number < kPrincipalValues; ++number) {
      std::vector<NodeId> constants;
      for (std::size_t index = 0; index < inputs.size(); ++index) {
        std::vector<NodeId> operands = inputs;
        operands[index] = builder.splat(t, principal_value(t, number));
        add(operands);
        constants.push_back(builder.splat(t, principal_value(t, random.below(kPrincipalValues))));
      }
      if (inputs.size() > 1) add(constants);
    }
    program.draws = kLargestBlock;
  };
  return {.name = stem_of(operation, t, t) + ".edges",
          .rank = Cell::kRequired,
          .write = write,
          .needs_opt = true};
}

// Those that GPUs have instructions for.
bool is_native(Type type) {
  static const std::vector<Type> native =
      types_named("i1 i8 i16 i32 i64 f16 bf16 f32 f64 v4i8 v2i16 v2f16 v2bf16 v2i32 v2f32");
  return contains(native, type);
}

bool is_common(Type type) {
  static const std::vector<Type> common = types_named("i16 i32 i64 f16 f32 f64");
  return contains(common, type);
}

bool is_arithmetic(const Operation& operation) {
  return !contains(split("memory atomic call control cross-lane", ' '), operation.group);
}

std::vector<Mode> modes_for(const Operation& operation, Type t, Type u, std::size_t number) {
  using enum Mode;
  if (operation.precondition == Operation::kConstant) return {kFolded};
  const bool is_usual = is_native(t) && is_native(u);
  if (!is_arithmetic(operation)) {
    const bool may_be_scalar = operation.group == "control" || operation.team > 0;
    return is_usual && may_be_scalar ? std::vector{kDivergent, kUniform, kMixed} : std::vector{kDivergent};
  }
  const std::vector<Mode> all =
      operation.types(t, u).size() == 2
          ? std::vector{kDivergent, kUniform, kFolded}
          : std::vector{kDivergent, kUniform, kMixed, kConstant, kUniformConstant, kFolded};
  // Other types are taken apart into those first, so each gets only one more mode.
  return is_usual ? all : std::vector{kDivergent, all[1 + (number % (all.size() - 1))]};
}

Cell::Rank rank_of(const Operation& operation, Type t, Type u, Mode mode) {
  const bool is_plain =
      is_arithmetic(operation) && !mentions(operation.name, ".ns") && !mentions(operation.name, ".nu");
  if (!is_plain || !is_common(t) || !is_common(u)) return Cell::kSampled;
  return mode == Mode::kDivergent                  ? Cell::kCommon
         : mode == Mode::kUniform && t.width >= 32 ? Cell::kRequired
                                                   : Cell::kSampled;
}

}  // namespace

std::vector<Cell> operation_cells(const std::string& cell_class) {
  std::vector<Cell> cells;
  for (const Operation& operation : operations()) {
    if (class_of(operation) != cell_class) continue;
    const std::size_t first = cells.size();
    std::optional<std::size_t> plainest;
    for (std::size_t number = operation.name.size(); const auto& [t, u] : operation.instances()) {
      if (!plainest && std::max(t.width, u.width) == 32 && u.width == 32 && u.kind != Type::kBrainFloat)
        plainest = cells.size();
      for (const Mode mode : modes_for(operation, t, u, ++number)) {
        cells.push_back({stem_of(operation, t, u) + "." + kModeNames.at(static_cast<std::size_t>(mode)),
                         rank_of(operation, t, u, mode),
                         [&operation, t = t, u = u, mode](auto&... tools) {
                           write_cell(operation, t, u, mode, tools...);
                         },
                         mode == Mode::kUniform || mode == Mode::kMixed || mode == Mode::kUniformConstant});
      }
    }
    // So that a default run reaches every operation.
    Cell& representative = cells.at(plainest.value_or(first));
    representative.rank = std::min(representative.rank, Cell::kRequired);
    if (operation.group == "intrinsic") cells.push_back(edges_cell(operation));
  }
  return cells;
}

std::vector<Cell> argument_cells() {
  std::vector<Cell> cells;
  for (const Type type : all_types()) {
    // LLVM leaves it to each back end how the lanes of other vectors lie, and has moved an i128 in a struct.
    if (type.is_vector() && type != type.container()) continue;
    for (const auto& [name, source] : {std::pair{"plain", Input::kArgument},
                                       {"field", Input::kField},
                                       {"byval", Input::kByValue},
                                       {"padding", Input::kInPadding}}) {
      if (source == Input::kInPadding && !is_common(type)) continue;
      if (source != Input::kArgument && type.width > 64) continue;
      const auto write = [type, source = source](Program& program, Builder& builder, Random& /*random*/) {
        for (int twice = 0; twice < 2; ++twice) {
          builder.input(program, {Type::named("i8"), Input::kArgument});  // For the next to be aligned after.
          program.body.results.push_back(builder.input(program, {type, source}));
        }
      };
      cells.push_back(
          {fmt::format("argument.{}.{}", type.name(), name),
           source == Input::kArgument || source == Input::kInPadding ? Cell::kRequired : Cell::kSampled,
           write});
    }
  }
  return cells;
}

}  // namespace assay::generated
