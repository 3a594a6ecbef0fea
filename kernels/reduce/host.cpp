// Bound: integers, minima, maxima and indices are exact. A floating-point sum of n terms is within
// 4 u sqrt(n) max(|sum|, |x|) of the exact one, where u is the unit roundoff and |x| the 2-norm: the
// terms have random signs, so partial sums stay near |x| and their roundings add as a random walk.

#include <fmt/format.h>

#include <algorithm>

#include "base/random.h"
#include "peers.h"
#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"

namespace reduce {
namespace {

using namespace assay;
using std::int64_t;
using std::size_t;

// Any of the six types, held exactly, so that the host side is written once and not for each.
using Value = long double;

struct Type {
  std::string name;
  size_t size;
  bool is_float;
  Value lowest, highest;
  Value roundoff;
  Value (*load)(const char*);
  void (*store)(Value, char*);
};

template <typename T>
Type type_of(const char* name) {
  using Limits = std::numeric_limits<T>;
  const T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();
  return {name,
          sizeof(T),
          !Limits::is_integer,
          static_cast<Value>(Limits::has_infinity ? -highest : Limits::min()),
          static_cast<Value>(highest),
          kRoundoff<T>,
          [](const char* bytes) { return static_cast<Value>(*reinterpret_cast<const T*>(bytes)); },
          [](Value value, char* bytes) { *reinterpret_cast<T*>(bytes) = static_cast<T>(value); }};
}

// The low bytes of `bits` as a signed integer of this type.
Value wrapped(const Type& type, std::uint64_t bits) {
  return type.load(reinterpret_cast<const char*>(&bits));
}

Value large_value(const Type& type) { return type.is_float ? 1000 : type.highest - 1; }

// Of either sign, and about half as far from zero as the large one at most.
Value ordinary_value(const Type& type, Random& random) {
  return type.is_float ? random.uniform(-1, 1) : std::trunc(wrapped(type, random.bits()) / 2);
}

// The elements that a group of `wide` reads in one turn of its loop.
size_t wide_step(const Type& type) { return size_t{kItems} * kWideLoads * kWideBytes / type.size; }

struct Problem {
  std::string operation;
  Type type;
  size_t length;
  size_t outputs = 1;  // Element i of output o is at i * outputs + o.

  Value sign() const { return operation == "min" ? -1 : 1; }  // Of the elements that win.
  std::string kernel(const char* shape) const {
    return fmt::format("reduce_{}_{}_{}", shape, operation, type.name);
  }
};

// With `decisive_last` the last element is the extreme, and far outside a sum's bound, so a kernel
// that drops it fails. All the elements of a maximum are then negative, and those of a minimum positive,
// so that a stray zero or most garbage would win. Otherwise the signs are mixed, and the extreme comes
// twice, early and late, to try argmax's tie rule.
std::string generate(const Problem& problem, bool decisive_last) {
  const Type& type = problem.type;
  const size_t count = problem.length * problem.outputs;
  const bool is_one_sided = decisive_last && problem.operation != "sum";
  const Value sign = problem.sign();
  const Value large = large_value(type);
  const Value extreme = sign * (is_one_sided ? -std::trunc(large * 3 / 4) : large);
  Random random(count);
  std::string bytes(count * type.size, '\0');
  const auto set = [&](size_t index, Value value) { type.store(value, &bytes[index * type.size]); };
  for (size_t i = 0; i < count; ++i) {
    const Value value = ordinary_value(type, random);
    set(i, is_one_sided ? extreme - (sign * (1 + std::fabs(value / 4))) : value);
  }
  for (size_t output = 0; output < problem.outputs && count > 0; output += 2) {
    const size_t last = problem.length - 1;
    for (const size_t i : decisive_last ? std::vector{last} : std::vector{last / 3, last - (last / 4)}) {
      set((i * problem.outputs) + output, extreme);
    }
  }
  return bytes;
}

struct Answer {
  Value value;
  Value bound = 0;
  int64_t index = -1;
};

Answer reference(const Problem& problem, const std::string& bytes, size_t output) {
  const Type& type = problem.type;
  const bool is_min = problem.operation == "min";
  Answer best{is_min ? type.highest : type.lowest};
  Value sum = 0;
  Value energy = 0;
  std::uint64_t modular_sum = 0;
  for (size_t i = 0; i < problem.length; ++i) {
    const Value value = type.load(&bytes[((i * problem.outputs) + output) * type.size]);
    if (best.index < 0 || (is_min ? value < best.value : value > best.value))
      best = {value, 0, static_cast<int64_t>(i)};
    sum += value;
    energy += value * value;
    if (!type.is_float) modular_sum += static_cast<int64_t>(value);
  }
  if (problem.operation != "sum") return best;
  if (!type.is_float) return {wrapped(type, modular_sum)};
  return {sum, 4 * type.roundoff * std::sqrt(problem.length * std::max(sum * sum, energy))};
}

// An integer has no value that is never right, so each is poisoned with the answer's complement.
struct Outputs {
  std::vector<Answer> answers;
  RawBuffer values;
  Buffer<int64_t> indices;

  static Outputs poisoned(Device& device, const Type& type, const std::vector<Answer>& answers) {
    std::string poison = poison_bytes(answers.size() * type.size);
    for (size_t output = 0; output < answers.size() && !type.is_float; ++output)
      type.store(-1 - answers[output].value, &poison[output * type.size]);
    return {answers, {device, poison}, Buffer<int64_t>::poisoned(device, answers.size())};
  }

  static Outputs poisoned(Device& device, const Problem& problem, const std::string& input) {
    std::vector<Answer> answers;
    for (size_t output = 0; output < problem.outputs; ++output)
      answers.push_back(reference(problem, input, output));
    return poisoned(device, problem.type, answers);
  }

  void verify(const Problem& problem, const std::vector<int64_t>& found) const {
    const std::string bytes = values.read();
    for (size_t output = 0; output < answers.size(); ++output) {
      const Answer& answer = answers[output];
      expect_near("value", output, problem.type.load(&bytes[output * problem.type.size]), answer.value,
                  answer.bound);
      if (problem.operation == "argmax") expect_equal("index", output, found[output], answer.index);
    }
  }
};

Workload walk_strided(Device& device, const Problem& problem, bool decisive_last) {
  require(device, problem.type.name == "f64");
  const std::string input = generate(problem, decisive_last);
  const RawBuffer in(device, input);
  const Outputs out = Outputs::poisoned(device, problem, input);
  const size_t items = group_size(device, kItems);
  return {[=, &device] {
            return device.launch(
                {problem.kernel("strided"),
                 divide_up(problem.outputs, items),
                 items,
                 {in, problem.length, problem.outputs, problem.outputs, out.values, out.indices}});
          },
          [=] { out.verify(problem, out.indices.read()); }};
}

Workload in_two_launches(Device& device, const char* shape, const Problem& problem, const RawBuffer& in,
                         const Outputs& out, size_t most_groups) {
  const size_t step = wide_step(problem.type);
  const size_t share = std::max(divide_up(divide_up(problem.length, most_groups), step), size_t{1}) * step;
  const size_t groups = std::max(divide_up(problem.length, share), size_t{1});
  const RawBuffer partials(device, poison_bytes(groups * problem.type.size));
  const auto places = Buffer<int64_t>::poisoned(device, groups);
  const size_t items = group_size(device, kItems);
  return {
      [=, &device] {
        const std::string kernel = problem.kernel(shape);
        const double first =
            device.launch({kernel, groups, items, {in, problem.length, share, partials, places}});
        return first + device.launch({kernel, 1, items, {partials, groups, groups, out.values, out.indices}});
      },
      [=] {
        // The second launch's index is that of a group.
        const auto group = static_cast<size_t>(out.indices.read().front());
        out.verify(problem, {group < groups ? places.read()[group] : std::numeric_limits<int64_t>::min()});
      }};
}

Workload reduce_whole(Device& device, const char* shape, const Problem& problem, bool decisive_last) {
  require(device, problem.type.name == "f64");
  const std::string input = generate(problem, decisive_last);
  return in_two_launches(device, shape, problem, {device, input}, Outputs::poisoned(device, problem, input),
                         3);
}

// One launch, with each group's own result checked. A minimum or a maximum depends on one element alone, so
// each group has its extreme elsewhere: at any item, and from the first of an item's elements to the last.
// For argmax the extreme fills the rest of the share too, so that the tie rule decides all the way up.
Workload reduce_shares(Device& device, const char* shape, const Problem& share, size_t groups) {
  require(device, share.type.name == "f64");
  const Type& type = share.type;
  const bool is_in_packets = std::string_view(shape) == "wide" && share.length >= wide_step(type);
  const size_t packet = is_in_packets ? kWideBytes / type.size : 1;
  Random random(groups);
  std::string input;
  std::vector<Answer> answers;
  for (size_t group = 0; group < groups; ++group) {
    std::string bytes(share.length * type.size, '\0');
    const size_t turn = group * (share.length / kItems) / groups;
    const size_t place = (((turn / packet * kItems) + random.below(kItems)) * packet) + (turn % packet);
    for (size_t i = 0; i < share.length; ++i) {
      const bool is_extreme = i == place || (i > place && share.operation == "argmax");
      type.store(is_extreme ? share.sign() * large_value(type) : ordinary_value(type, random),
                 &bytes[i * type.size]);
    }
    answers.push_back(reference(share, bytes, 0));
    answers.back().index += static_cast<int64_t>(group * share.length);
    input += bytes;
  }
  const RawBuffer in(device, input);
  const Outputs out = Outputs::poisoned(device, type, answers);
  const size_t items = group_size(device, kItems);
  return {[=, &device] {
            return device.launch({share.kernel(shape),
                                  groups,
                                  items,
                                  {in, groups * share.length, share.length, out.values, out.indices}});
          },
          [=] { out.verify(share, out.indices.read()); }};
}

void add_checks_of_shares(Device& device, const std::string& operation, const Type& type, Checks& all) {
  const auto add = [&](const char* shape, size_t length, size_t groups) {
    const Problem share{operation, type, length};
    all.push_back({fmt::format("{} of {} shares of {}", share.kernel(shape), groups, length),
                   [=, &device] { return reduce_shares(device, shape, share, groups); }});
  };
  add("wide", 2 * wide_step(type), 2);
  if (operation == "sum") return;  // Every element of a sum counts, wherever it is.
  // In an unrolled loop each element that an item reads has instructions of its own, and so needs a group.
  const auto add_each_turn = [&](const char* shape, size_t turns) { add(shape, turns * kItems, turns); };
  const size_t in_step = wide_step(type) / kItems;
  constexpr size_t kUnrolled = 8 + 1;  // A loop that is unrolled eight times, and its remainder.
  add_each_turn("wide", in_step);
  add_each_turn("wide", std::min(kUnrolled, in_step - 1));  // The tail.
  add_each_turn("tree", kUnrolled);
}

void add_checks(Device& device, const std::string& operation, const Type& type, Checks& all) {
  // Nothing; one; less than a group; a group, whose last item is the far side of every step of a tree;
  // several groups with whole packets and a tail.
  const size_t several = (5 * wide_step(type) / 2) + 37;
  const std::vector<std::pair<size_t, bool>> inputs{{0, true},      {1, true},       {77, true},
                                                    {kItems, true}, {several, true}, {several, false}};
  for (const auto& [length, decisive_last] : inputs) {
    const Problem whole{operation, type, length};
    const Problem axis{operation, type, std::min<size_t>(length, 23), kItems + 5};
    for (const char* shape : {"tree", "wide"}) {
      all.push_back(
          {fmt::format("{} of {}", whole.kernel(shape), length),
           [=, &device, last = decisive_last] { return reduce_whole(device, shape, whole, last); }});
    }
    all.push_back({fmt::format("{} of {}", axis.kernel("strided"), axis.length),
                   [=, &device, last = decisive_last] { return walk_strided(device, axis, last); }});
  }
  add_checks_of_shares(device, operation, type, all);
}

Checks checks(Device& device) {
  using i8 = std::int8_t;
  using i16 = std::int16_t;
  using i32 = std::int32_t;
  using i64 = std::int64_t;
  using f32 = float;
  using f64 = double;
  Checks all;
#define ADD(operation, T) add_checks(device, #operation, type_of<T>(#T), all);
  REDUCE_OPERATIONS_AND_TYPES(ADD)
#undef ADD
  return all;
}

Contest contest(Device& device, const std::string& operation) {
  constexpr size_t kBytes = size_t{256} << 20;  // Beyond any cache.
  constexpr size_t kGroupsPerUnit = 16;
  const Problem problem{operation, type_of<float>("f32"), kBytes / sizeof(float)};
  // To make and to check every element would take longer than all the timing, so a part is repeated.
  constexpr size_t kParts = 256;
  const Problem part{operation, problem.type, problem.length / kParts};
  const std::string pattern = generate(part, true);
  Answer answer = reference(part, pattern, 0);
  if (operation == "sum") answer = {kParts * answer.value, kParts * answer.bound};
  std::string input;
  input.reserve(kBytes);
  while (input.size() < kBytes) input += pattern;
  const RawBuffer in(device, input);
  const Outputs out = Outputs::poisoned(device, problem.type, {answer});
  Contest result{Unit::kBytes,
                 kBytes,
                 {{"", in_two_launches(device, "wide", problem, in, out,
                                       kGroupsPerUnit * device.traits().compute_units)}}};
  if (device.traits().one_item_groups)
    result.entrants.push_back({"bandwidth", read_bandwidth(device, in, kBytes)});
  if (!device.traits().is_cuda) return result;
  const Outputs theirs = Outputs::poisoned(device, problem.type, {answer});
  if (const auto cub = plan_cub(operation == "max", in, problem.length, theirs.values)) {
    result.entrants.push_back(
        {"CUB", {[=, &device] { return device.time(*cub); }, [=] { theirs.verify(problem, {}); }}});
  }
  return result;
}

Contests contests(Device& device) {
  return {{"reduce_wide_sum_f32", [&device] { return contest(device, "sum"); }},
          {"reduce_wide_max_f32", [&device] { return contest(device, "max"); }}};
}

#define NAMES(operation, T) \
  "reduce_strided_" #operation "_" #T, "reduce_tree_" #operation "_" #T, "reduce_wide_" #operation "_" #T,
std::vector<std::string> kernels() { return {REDUCE_OPERATIONS_AND_TYPES(NAMES)}; }
#undef NAMES

const bool kRegistered = register_family({"reduce", kernels, checks, contests, nullptr, /*is_core=*/true});

}  // namespace
}  // namespace reduce
