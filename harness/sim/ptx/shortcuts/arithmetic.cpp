// The commonest instructions that compute a register from others, by their whole opcodes.

#include <cmath>
#include <unordered_map>

#include "sim/ptx/steps.h"

namespace assay::sim::ptx {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;
using S16 = std::int16_t;
using S32 = std::int32_t;
using S64 = std::int64_t;

template <typename T>
constexpr Bits kBitsOf = std::is_same_v<T, bool> ? 1 : ~Bits{0} >> (64 - (8 * sizeof(T)));

template <typename T>
T as(Bits bits) {
  if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<float>(static_cast<U32>(bits));
  } else if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<double>(bits);
  } else {
    return static_cast<T>(bits & kBitsOf<T>);
  }
}

// The step's first register is the destination, and the others are the sources.
template <typename Operation, typename... Types, std::size_t... Index>
Allowance compute(Thread& thread, const Step& step, Allowance left,
                  std::index_sequence<Index...> /*sources*/) {
  Value* registers = thread.registers;
  if (((registers[step.registers[Index + 1]].poison & kBitsOf<Types>) | ...) != 0) [[unlikely]]
    return take_in_full(thread, step, left);
  const auto result =
      Operation{}(as<Types>(registers[step.registers[Index + 1]].bits | step.constants[Index])...);
  Bits bits = 0;
  if constexpr (std::is_floating_point_v<decltype(result)>) {
    if (std::isnan(result)) [[unlikely]]
      return take_in_full(thread, step, left);
    bits = std::bit_cast<std::conditional_t<sizeof result == 4, U32, Bits>>(result);
  } else {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): a wider register gets the sign too.
    bits = static_cast<Bits>(result);
  }
  registers[step.registers[0]] = {bits, 0};
  return go_on(thread, &step + 1, left);
}

struct Shortcut {
  decltype(Step::take) take;
  std::size_t sources;
};

class Shortcuts : public std::unordered_map<std::string, Shortcut> {
 public:
  Shortcuts() {
    add_integers<U16, S16>("16");
    add_integers<U32, S32>("32");
    add_integers<Bits, S64>("64");
    add_floats<float>("f32");
    add_floats<double>("f64");
    add("mul.wide.u32", [](U32 a, U32 b) { return Bits{a} * b; });
    add("mul.wide.s32", [](S32 a, S32 b) { return S64{a} * b; });
    add("mad.wide.u32", [](U32 a, U32 b, Bits c) { return (Bits{a} * b) + c; });
    add("mad.wide.s32", [](S32 a, S32 b, Bits c) { return (S64{a} * b) + c; });
    add("mov.pred", [](bool a) { return a; });
    add("not.pred", [](bool a) { return !a; });
    add("and.pred", [](bool a, bool b) { return a && b; });
    add("or.pred", [](bool a, bool b) { return a || b; });
    add("xor.pred", [](bool a, bool b) { return a != b; });
    for (const char* opcode : {"cvt.u64.u32", "cvt.u32.u64"}) add(opcode, [](U32 a) { return a; });
    for (const char* opcode : {"cvt.u32.u16", "cvt.u16.u32", "cvt.u64.u16", "cvt.u16.u64"})
      add(opcode, [](U16 a) { return a; });
    add("cvt.s64.s32", [](S32 a) { return a; });
    add("cvt.s32.s16", [](S16 a) { return a; });
    for (const char* opcode : {"cvt.s16.s8", "cvt.s32.s8"}) add(opcode, [](std::int8_t a) { return a; });
    add("cvt.f64.f32", [](float a) { return double{a}; });
    add("cvt.rn.f32.s32", [](S32 a) { return static_cast<float>(a); });
    add_addresses<Space::kGlobal>();
    add_addresses<Space::kShared>();
    add_addresses<Space::kLocal>();
  }

 private:
  template <typename Operation>
  void add(const std::string& opcode, Operation /*operation*/) {
    add<Operation>(opcode, &Operation::operator());
  }

  template <typename Operation, typename Result, typename... Types>
  void add(const std::string& opcode, Result (Operation::* /*signature*/)(Types...) const) {
    (*this)[opcode] = {[](Thread& thread, const Step& step, Allowance left) {
                         return compute<Operation, Types...>(thread, step, left,
                                                             std::index_sequence_for<Types...>());
                       },
                       sizeof...(Types)};
  }

  template <Space kSpace>
  void add_addresses() {
    add(fmt::format("cvta.{}.u64", name_of(kSpace)), [](Bits a) { return a + window_of(kSpace); });
    add(fmt::format("cvta.to.{}.u64", name_of(kSpace)), [](Bits a) { return a - window_of(kSpace); });
  }

  // Their last source is the predicate to combine with, which is a constant here.
  template <typename T>
  void add_order(const std::string& type) {
    add("setp.lt." + type, [](T a, T b, bool /*none*/) { return a < b; });
    add("setp.le." + type, [](T a, T b, bool /*none*/) { return a <= b; });
    add("setp.gt." + type, [](T a, T b, bool /*none*/) { return a > b; });
    add("setp.ge." + type, [](T a, T b, bool /*none*/) { return a >= b; });
  }

  template <typename Unsigned, typename Signed>
  void add_integers(const std::string& width) {
    using U = Unsigned;
    constexpr U32 kWidth = 8 * sizeof(U);
    // An opcode that PTX lacks, such as add.b32, is not decoded, and so never looked up.
    for (const std::string& type : {"b" + width, "u" + width, "s" + width}) {
      add("add." + type, [](U a, U b) { return Bits{a} + b; });
      add("sub." + type, [](U a, U b) { return Bits{a} - b; });
      add("mul.lo." + type, [](U a, U b) { return Bits{a} * b; });
      add("mad.lo." + type, [](U a, U b, U c) { return (Bits{a} * b) + c; });
      add("mov." + type, [](U a) { return a; });
      add("selp." + type, [](U a, U b, bool first) { return first ? a : b; });
      add("setp.eq." + type, [](U a, U b, bool /*none*/) { return a == b; });
      add("setp.ne." + type, [](U a, U b, bool /*none*/) { return a != b; });
    }
    add("and.b" + width, [](U a, U b) { return Bits{a} & b; });
    add("or.b" + width, [](U a, U b) { return Bits{a} | b; });
    add("xor.b" + width, [](U a, U b) { return Bits{a} ^ b; });
    add("not.b" + width, [](U a) { return ~Bits{a}; });
    add("shl.b" + width, [](U a, U32 by) { return by < kWidth ? Bits{a} << by : 0; });
    add("shr.u" + width, [](U a, U32 by) { return by < kWidth ? Bits{a} >> by : 0; });
    add("shr.s" + width, [](Signed a, U32 by) { return S64{a} >> std::min(by, kWidth - 1); });
    add("min.s" + width, [](Signed a, Signed b) { return std::min(a, b); });
    add("max.s" + width, [](Signed a, Signed b) { return std::max(a, b); });
    add_order<U>("u" + width);
    add_order<Signed>("s" + width);
  }

  template <typename T>
  void add_floats(const std::string& type) {
    for (const std::string& ending : {type, "rn." + type}) {
      add("add." + ending, [](T a, T b) { return a + b; });
      add("sub." + ending, [](T a, T b) { return a - b; });
      add("mul." + ending, [](T a, T b) { return a * b; });
    }
    add("fma.rn." + type, [](T a, T b, T c) { return std::fma(a, b, c); });
    add("neg." + type, [](T a) { return -a; });
    add("mov." + type, [](T a) { return a; });
    add("selp." + type, [](T a, T b, bool first) { return first ? a : b; });
    add("setp.eq." + type, [](T a, T b, bool /*none*/) { return a == b; });
    add_order<T>(type);
  }
};

Allowance take_frame_address(Thread& thread, const Step& step, Allowance left) {
  thread.registers[step.registers[0]] = {(Bits{thread.frame.first_slot} << kSmallSlotShift) +
                                         step.constants[0]};
  return go_on(thread, &step + 1, left);
}

}  // namespace

void shorten_arithmetic(const Function& function, Step& step) {
  static const Shortcuts shortcuts;
  const Instruction& instruction = *step.instruction;
  const auto found = shortcuts.find(instruction.text);
  if (found == shortcuts.end() || instruction.destinations != (instruction.text.starts_with("setp") ? 3 : 1))
    return;
  std::span operands(instruction.operands);
  if (operands[0].kind != Operand::kRegister ||
      (instruction.destinations == 3 && operands[1].kind != Operand::kSink))
    return;
  step.registers[0] = operands[0].index;
  operands = operands.subspan(std::popcount(instruction.destinations));
  if (operands.size() != found->second.sources) return;
  if (instruction.text.starts_with("mov") && instruction.type.width == 64 &&
      operands[0].kind == Operand::kFrameVariable) {
    step.constants[0] = ((kFirstLocalSlot + operands[0].index) << kSmallSlotShift) + operands[0].bits;
    step.take = take_frame_address;
    return;
  }
  for (std::size_t index = 0; index < operands.size(); ++index) {
    if (!as_register_and_constant(function, operands[index], step.registers[index + 1],
                                  step.constants[index]))
      return;
  }
  step.take = found->second.take;
}

}  // namespace assay::sim::ptx
