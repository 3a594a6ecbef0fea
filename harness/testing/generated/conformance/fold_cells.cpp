// Cells of operations around one another, which back ends fuse into one instruction or compute in a narrower
// type. Each cell has several results, with its operands from several places and its constants drawn anew.

#include "testing/generated/conformance/parts.h"

namespace assay::generated {
namespace {

void add_pairs(std::vector<Cell>& cells, std::string_view outers, std::string_view inners,
               std::string_view types) {
  for (const Type type : types_named(types)) {
    for (const std::string& outer : split(outers, ' ')) {
      for (const std::string& inner : split(inners, ' ')) {
        add_cell(cells, fmt::format("{}-of-{}", outer, inner), type, [=](Parts& parts, int number) {
          const NodeId value = parts.around(inner, parts.input(0, type), number >= 2 && number != 3, 1);
          return parts.around(outer, value, number >= 3, 2, number == 1);
        });
      }
    }
  }
}

// What is chosen is what was compared, a constant, or the like: minima, clamps, signs and absolute values.
NodeId selection(Parts& parts, int number, Type type, const std::string& name) {
  Builder& builder = parts.builder;
  const NodeId left = parts.input(0, type);
  const NodeId right = number == 2   ? builder.constant(type)
                       : number == 3 ? builder.splat(type, 0)
                                     : parts.input(1, type);
  const NodeId condition = builder.apply(name, {left, right});
  const char* subtraction = type.is_float() ? "fsub" : "sub";
  if (number == 4)
    return builder.apply("select", {condition, builder.constant(type), builder.constant(type)});
  if (number == 3 || number == 5)
    return builder.apply("select", {condition, builder.apply(subtraction, {right, left}),
                                    builder.apply(subtraction, {left, right})});
  return builder.apply("select", {condition, number == 1 ? right : left, number == 1 ? left : right});
}

void add_selections(std::vector<Cell>& cells) {
  for (const Type type : types_named("i8 i16 i32 i64 v4i8 v2i16 f16 bf16 f32 f64 v2f16")) {
    for (const std::string& predicate : split(type.is_float() ? "oeq une olt ole ogt oge ult ule ugt uge"
                                                              : "eq ne slt sle sgt sge ult ule ugt uge",
                                              ' ')) {
      const std::string name = (type.is_float() ? "fcmp." : "icmp.") + predicate;
      add_cell(cells, "select-of-" + name, type,
               [=](Parts& parts, int number) { return selection(parts, number, type, name); });
      if (type.is_float()) continue;
      add_cell(cells, "carry-of-" + name, type, [=](Parts& parts, int number) {
        const NodeId flag = parts.around(name, parts.input(0, type), number % 3 == 2, 1);
        return parts.builder.apply(
            std::array{"add", "sub", "and"}.at(number / 2),
            {parts.input(2, type), parts.convert(number % 2 == 0 ? "zext" : "sext", flag, type)});
      });
    }
  }
}

// Random expressions of three inputs, in which a part may be used twice.
void add_trees(std::vector<Cell>& cells, const std::string& name, std::string_view operations,
               std::string_view types, int constants_in_8) {
  constexpr int kTrees = 24;
  for (const Type type : types_named(types)) {
    for (int tree = 0; tree < kTrees; ++tree) {
      add_cell(cells, fmt::format("{}{}", name, tree), type,
               [=, names = split(operations, ' ')](Parts& parts, int /*number*/) {
                 std::vector<NodeId> values{parts.input(0, type), parts.input(1, type), parts.input(2, type)};
                 for (std::size_t steps = 3 + parts.random.below(3); steps > 0; --steps) {
                   const std::string& step = names[parts.random.below(names.size())];
                   const NodeId any = values[parts.random.below(values.size() - 1)];
                   const bool has_constant =
                       static_cast<int>(parts.random.below(8)) < constants_in_8 || mentions(step, "sh");
                   const NodeId first =
                       parts.random.below(3) > 0 ? values.back() : values[parts.random.below(values.size())];
                   values.push_back(step == "not"  ? parts.with("xor", first, ones(type.width))
                                    : has_constant ? parts.around(step, first, true, 0)
                                                   : parts.builder.apply(step, {first, any}));
                 }
                 return values.back();
               });
    }
  }
}

void add_conversion_pairs(std::vector<Cell>& cells) {
  const std::vector<Type> scalars = types_named("i1 i8 i16 i32 i64 f16 bf16 f32 f64");
  const auto conversions = [](Type from, Type to) {
    Strings names = split("zext sext trunc fpext fptrunc uitofp sitofp fptoui fptosi", ' ');
    std::erase_if(names, [&](const std::string& name) { return !operation_named(name).admits(from, to); });
    return names;
  };
  for (const Type from : scalars) {
    for (const Type middle : scalars) {
      for (const Type to : scalars) {
        const Strings inners = conversions(from, middle);
        const Strings outers = conversions(middle, to);
        if (inners.empty() || outers.empty()) continue;
        add_cell(
            cells, fmt::format("{}-by-way-of-{}", to.name(), middle.name()), from,
            [=](Parts& parts, int number) {
              const NodeId value =
                  parts.convert(inners[number % inners.size()], parts.input(0, from), middle);
              return parts.convert(outers[number / inners.size()], value, to);
            },
            static_cast<int>(inners.size() * outers.size()));
      }
    }
  }
}

NodeId widened(Parts& parts, bool has_constant, const Operation& operation, const std::string& widening,
               Type type, Type wide) {
  std::vector<NodeId> operands;
  while (operands.size() + 1 < operation.types(wide, wide).size()) {
    const std::size_t place = operands.size();
    operands.push_back(has_constant && place == 1
                           ? parts.builder.constant_for(operation, wide, wide, place)
                           : parts.builder.made_fit(parts.convert(widening, parts.input(place, type), wide),
                                                    operation, wide, place));
  }
  return parts.builder.apply(operation, wide, wide, operands);
}

// The operation is done in a wider type, and perhaps its result made narrow again.
void add_widened(std::vector<Cell>& cells, const std::string& widening, std::string_view operations,
                 std::string_view pairs) {
  const std::vector<Type> types = types_named(pairs);
  for (std::size_t index = 0; index < types.size(); index += 2) {
    const Type type = types[index];
    const Type wide = types[index + 1];
    for (const std::string& name : split(operations, ' ')) {
      for (const bool narrows : {true, false}) {
        const std::string narrowing = type.is_float() ? "fptrunc" : "trunc";
        const Form form = [=](Parts& parts, int number) {
          const NodeId result = widened(parts, number == 1, operation_named(name), widening, type, wide);
          return narrows ? parts.convert(narrowing, result, type) : result;
        };
        add_cell(cells,
                 fmt::format("{}{}-of-{}-{}", narrows ? narrowing + "-of-" : "", name, widening, wide.name()),
                 type, form, 2);
      }
    }
  }
}

// Lanes that are moved about, and then taken as one word or worked on.
void add_shuffled(std::vector<Cell>& cells) {
  for (const Type type : types_named("v4i8 v2i16 v4i16 v2f16 v2bf16 v2f32 v2i32")) {
    const Type word{Type::kInteger, type.bits()};
    const auto shuffled = [=](Parts& parts, int number) {
      const NodeId other = number % 3 == 0   ? parts.input(1, type)
                           : number % 3 == 1 ? parts.builder.splat(type, 0)
                                             : parts.builder.constant(type);
      return parts.builder.apply("shufflevector", {parts.input(0, type), other});
    };
    for (const std::string& name :
         split(type.is_float() ? "fadd fmul fma fneg minnum" : "add mul shl ashr smax umin", ' ')) {
      add_cell(cells, name + "-of-shuffle", type, [=](Parts& parts, int number) {
        return parts.around(name, shuffled(parts, number), number >= 3, 1);
      });
    }
    for (const std::string& name :
         type.is_float() ? Strings{} : split("add mul and or shl lshr ashr udiv umin smax ctlz", ' ')) {
      add_cell(cells, name + "-of-bitcast-of-shuffle", type, [=](Parts& parts, int number) {
        return parts.around(name, parts.convert("bitcast", shuffled(parts, number), word), true, 0);
      });
    }
  }
}

}  // namespace

std::vector<Cell> fold_cells() {
  std::vector<Cell> cells = known_bits_cells();
  const char* const integer = "add sub mul and or xor shl lshr ashr smin smax umin umax";
  const char* const real = "fadd fsub fmul fma fneg fabs minnum maxnum minimum maximum";
  add_pairs(cells, integer, integer, "i16 i32 i64 v2i16");
  add_pairs(cells, "udiv srem ctlz cttz ctpop abs bswap rotl icmp.eq icmp.slt icmp.ugt",
            "add sub and or shl lshr ashr", "i16 i32 i64");
  add_pairs(cells, real, real, "f16 bf16 f32 f64 v2f16");
  add_pairs(cells, "fdiv sqrt floor copysign canonicalize fcmp.olt fcmp.uno", "fmul fneg fabs sqrt minnum",
            "f16 f32 f64");
  add_selections(cells);
  add_trees(cells, "logic", "and or xor not", "i16 i32 i64", 0);
  add_trees(cells, "fields", "and or shl lshr ashr", "i16 i32 i64", 4);
  add_trees(cells, "clamps", "smin smax umin umax", "i16 i32", 4);
  add_trees(cells, "clamps", "minnum maxnum", "f16 f32", 4);
  add_conversion_pairs(cells);
  for (const char* widening : {"zext", "sext"})
    add_widened(cells, widening, "add sub mul sdiv urem lshr ashr smin umin",
                "i8 i32 i16 i32 i32 i64 v4i8 v4i16 v2i16 v2i32");
  add_widened(cells, "fpext", "fadd fmul fdiv fma sqrt minnum", "f16 f32 bf16 f32 f32 f64 v2f16 v2f32");
  add_shuffled(cells);
  std::ranges::move(byte_cells(), std::back_inserter(cells));
  std::ranges::move(twin_cells(), std::back_inserter(cells));
  return cells;
}

}  // namespace assay::generated
