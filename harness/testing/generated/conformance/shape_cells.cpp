// Cells whose point is how their code is arranged: the order of blocks, a condition with several users, the
// parts of an address. No one operation of the table has such a shape, so each brings its own.

#include <ranges>

#include "testing/generated/conformance/cells.h"
#include "testing/generated/ir/meaning.h"
#include "testing/generated/ir/operations/slot.h"

namespace assay::generated {
namespace {

constexpr Type kLong{Type::kInteger, 64};

// Its T is each of `types`. The operands of type T come from each source, and any others are divergent.
struct Shape {
  std::string cell_class;
  std::vector<Type> types;
  Operation operation;
  std::vector<Input::Source> sources{Input::kDivergent, Input::kUniform};
};

// The choice is used in one arm only, so it is sunk past the branch that shares its condition.
Shape select_beside_branch() {
  return {"control",
          {kInt, kLong},
          {.name = "select-beside-branch",
           .shape = "T T T",
           .text = R"(
             br label $$.start
             $$.start:
             $$.before = add $T $0, -1
             $$.is_less = icmp slt $T $0, $1
             $$.chosen = select i1 $$.is_less, $T $$.before, $T $1
             br i1 $$.is_less, label $$.join, label $$.else
             $$.else:
             $$.product = mul $T $$.chosen, $0
             br label $$.join
             $$.join:
             $$.either = phi $T [$1, $$.start], [$$.product, $$.else]
             $$ = add $T $$.either, $$.before)",
           .meaning = wrapping(
               ASSAY_FORMULA((in.s(0) < in.s(1) ? in.u(1) : mpz_class(in.u(0) * in.u(1))) + in.u(0) - 1))}};
}

// A condition is computed once, in a block that is written after the loop which tests it in every round.
Shape loop_before_its_start() {
  return {"control",
          {kInt, kLong},
          {.name = "loop-before-its-start",
           .shape = "T T T i1",
           .text = R"(
             br label $$.start
             $$.start:
             br i1 $2, label $$.prepare, label $$.exit
             $$.row:
             $$.y = phi $T [$$.next_y, $$.row_end], [0, $$.prepare]
             $$.above = phi $T [$$.total, $$.row_end], [0, $$.prepare]
             br i1 $$.is_empty, label $$.row_end, label $$.cell
             $$.cell:
             $$.x = phi $T [$$.next_x, $$.cell], [1, $$.row]
             $$.seen = phi $T [$$.more, $$.cell], [$$.above, $$.row]
             $$.more = add $T $$.seen, 1
             $$.next_x = add $T $$.x, 1
             $$.is_last_cell = icmp eq $T $$.x, $$.columns
             br i1 $$.is_last_cell, label $$.row_end, label $$.cell
             $$.row_end:
             $$.total = phi $T [$$.above, $$.row], [$$.more, $$.cell]
             $$.next_y = add $T $$.y, 1
             $$.is_last_row = icmp eq $T $$.y, $$.last_row
             br i1 $$.is_last_row, label $$.exit, label $$.row
             $$.prepare:
             $$.last_row = and $T $0, 3
             $$.columns = and $T $1, 3
             $$.is_empty = icmp slt $T $$.columns, 1
             br label $$.row
             $$.exit:
             $$ = phi $T [0, $$.start], [$$.total, $$.row_end])",
           .meaning = wrapping(ASSAY_FORMULA(((in.u(0) & 3) + 1) * (in.u(1) & 3) * in.u(2)))}};
}

// Each thread has a key, which is renewed while the last thread's is behind the step. The first renewal loads
// it. In the second only some threads do, and the others take a large one.
constexpr int kWarpThreads = 32, kLoadingThreads = 8, kSteps = 9, kLargeKey = 99;

Value sum_of_keys(const Row& in) {
  const std::size_t thread = in.number % kWarpThreads;
  const Word own = in.decide(0) & 3;
  const Word last = in.evaluator.decide(*in.operands[0], in.number - thread + kWarpThreads - 1) & 3;
  Word sum = 0;
  for (Word step = 0; step < kSteps; ++step)
    sum += step <= last ? own + step : (thread < kLoadingThreads ? own : kLargeKey) + step - last - 1;
  return {sum};
}

// All threads must meet at the shuffle in every round, so opt must not give an arm a copy of it.
Shape loop_steered_by_shuffle() {
  const auto text = [](const Node& node, const Dialect& dialect) {
    const Slot slot(routes().front(), node, dialect);
    const char* of_last = on_nvptx(node, dialect)
                              ? "nvvm.shfl.sync.idx.i32(i32 -1, i32 $$.key, i32 31, i32 31)"
                              : "amdgcn.ds.bpermute(i32 124, i32 $$.key)";
    return "$$.own = and i32 $0, 3\n" + slot.filled("$$.own") +
           fmt::format(R"(
      $$.count = add i32 %zero, {0}
      $$.steps = add i32 %zero, {1}
      $$.large = add i32 %zero, {2}
      br label $$.start
      $$.start:
      br label $$.step
      $$.step:
      $$.number = phi i32 [0, $$.start], [$$.next_number, $$.add]
      $$.sum = phi i32 [0, $$.start], [$$.next_sum, $$.add]
      $$.old_key = phi i32 [-1, $$.start], [$$.key, $$.add]
      $$.old_window = phi i32 [0, $$.start], [$$.window, $$.add]
      $$.old_age = phi i32 [0, $$.start], [$$.older, $$.add]
      br label $$.ask
      $$.ask:
      $$.key = phi i32 [$$.old_key, $$.step], [$$.new_key, $$.renewed]
      $$.window = phi i32 [$$.old_window, $$.step], [$$.next_window, $$.renewed]
      $$.age = phi i32 [$$.old_age, $$.step], [0, $$.renewed]
      $$.last_key = call i32 @llvm.{3}
      $$.is_behind = icmp slt i32 $$.last_key, $$.number
      br i1 $$.is_behind, label $$.renew, label $$.add
      $$.renew:
      $$.place = add nsw i32 $$.window, %thread
      $$.loads = icmp slt i32 $$.place, $$.count
      br i1 $$.loads, label $$.load, label $$.renewed
      $$.load:
      $$.offset = and i32 $$.place, %zero
      $$.at = getelementptr i32, {4} $$.slot0.whole, i32 $$.offset
      $$.loaded = load i32, {4} $$.at
      br label $$.renewed
      $$.renewed:
      $$.new_key = phi i32 [$$.loaded, $$.load], [$$.large, $$.renew]
      $$.next_window = add nsw i32 $$.window, {5}
      br label $$.ask
      $$.add:
      $$.term = add i32 $$.key, $$.age
      $$.next_sum = add i32 $$.sum, $$.term
      $$.older = add i32 $$.age, 1
      $$.next_number = add nsw i32 $$.number, 1
      $$.again = icmp slt i32 $$.next_number, $$.steps
      br i1 $$.again, label $$.step, label $$.exit
      $$.exit:
      $$ = phi i32 [$$.next_sum, $$.add])",
                       kWarpThreads + kLoadingThreads, kSteps, kLargeKey, of_last, slot.pointer("i32"),
                       kWarpThreads);
  };
  return {"control",
          {kInt},
          {.name = "loop-steered-by-shuffle",
           .shape = "T T",
           .text = text,
           .meaning = rowwise(sum_of_keys),
           .is_offered = on_gpus,
           .team = kWarpThreads},
          {Input::kDivergent}};
}

// The address is a constant beyond a pointer that lies before the object, where it may be in no memory at
// all.
Shape load_from_end(const Route& route) {
  constexpr Type kWords{Type::kInteger, 32, 8};
  const auto text = [=](const Node& node, const Dialect& dialect) {
    const Slot slot(route, node, dialect);
    return slot.filled("$0") + slot.point("$$.first", "i32", 0) +
           fmt::format(R"(
      $$.back = or i32 $1, -8
      $$.before = getelementptr i32, {0} $$.first, i32 $$.back
      $$.at = getelementptr i32, {0} $$.before, i32 8
      $$ = load i32, {0} $$.at)",
                       slot.pointer("i32"));
  };
  return {"memory",
          {kWords},
          {.name = "load-from-end." + route.name,
           .shape = "E T i32",
           .text = text,
           .meaning = rowwise([](const Row& in) -> Value { return {in[0][in.decide(1) & 7]}; }),
           .is_offered = [=](const Node&, const Dialect& dialect) { return route.is_offered(dialect); }},
          {Input::kDivergent}};
}

// SPIR-V has no such type, but opt makes them of ordinary code, so its back end must widen them.
Shape by_way_of_odd_width(int width, bool is_signed) {
  const char* conversion = is_signed ? "sitofp" : "uitofp";
  const auto meaning = [=](const Lane& in) -> Element {
    const Word low = in.bits[0] & ones(width);
    return std::bit_cast<std::uint32_t>(
        static_cast<float>((is_signed ? signed_of(low, width) : unsigned_of(low)).get_si()));
  };
  return {
      "convert",
      {kInt},
      {.name = fmt::format("{}-by-way-of-i{}", conversion, width),
       .shape = "f32 T",
       .text = fmt::format("$$.low = trunc $T $0 to i{0}\n$$ = {1} i{0} $$.low to float", width, conversion),
       .meaning = lanewise(meaning)},
      {Input::kDivergent}};
}

const std::vector<Shape>& shapes() {
  static const std::vector<Shape> all = [] {
    std::vector<Shape> made{select_beside_branch(), loop_before_its_start(), loop_steered_by_shuffle()};
    for (const Route& route : routes()) made.push_back(load_from_end(route));
    for (const int width : {4, 13, 24}) {
      for (const bool is_signed : {true, false}) made.push_back(by_way_of_odd_width(width, is_signed));
    }
    return made;
  }();
  return all;
}

Cell cell_of(const Shape& shape, Type t, Input::Source source) {
  const Operation& operation = shape.operation;
  const auto write = [&operation, t, source](Program& program, Builder& builder, Random& /*random*/) {
    std::vector<NodeId> operands;
    for (const Type type : operation.types(t, t) | std::views::drop(1))
      operands.push_back(builder.input(program, {type, type == t ? source : Input::kDivergent}));
    program.body.results = {builder.apply(operation, t, t, operands)};
  };
  const bool is_uniform = source == Input::kUniform;
  return {.name = fmt::format("{}.{}", stem_of(operation, t, t), is_uniform ? "uniform" : "divergent"),
          .rank = Cell::kEverywhere,
          .write = write,
          .is_for_blocks = is_uniform};
}

}  // namespace

std::vector<Cell> shape_cells(const std::string& cell_class) {
  std::vector<Cell> cells;
  for (const Shape& shape : shapes()) {
    if (shape.cell_class != cell_class) continue;
    for (const Type type : shape.types) {
      for (const Input::Source source : shape.sources) cells.push_back(cell_of(shape, type, source));
    }
  }
  return cells;
}

}  // namespace assay::generated
