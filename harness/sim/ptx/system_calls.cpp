#include "sim/ptx/system_calls.h"

#include "sim/core/print.h"
#include "sim/ptx/memory.h"

namespace assay::sim::ptx {
namespace {

Bits load_generic(Thread& thread, Bits address, std::size_t bytes) {
  static const Instruction generic;
  const Place place = thread.around->spaces.locate(
      thread, generic, {.kind = Operand::kConstant, .bits = address}, bytes, kEveryByte, false);
  return thread.around->machine.decide(place.get(0, bytes), "what is printed");
}

std::string load_text(Thread& thread, Bits address) {
  if (address == 0) return "(null)";
  std::string text;
  while (const Bits letter = load_generic(thread, address++, 1)) text += static_cast<char>(letter);
  return text;
}

// They lie in memory as the fields of a struct would.
class PackedArguments final : public PrintArguments {
 public:
  PackedArguments(Thread& thread, Bits start) : thread_(thread), start_(start) {}

  Bits next_number(std::size_t bytes) override {
    ++count;
    end_ = ((end_ + bytes - 1) / bytes * bytes) + bytes;
    return load_generic(thread_, start_ + end_ - bytes, bytes);
  }
  std::string next_text() override { return load_text(thread_, next_number(8)); }

  Bits count = 0;

 private:
  Thread& thread_;
  Bits start_, end_ = 0;
};

}  // namespace

Bits call_system(Thread& thread, const std::string& name, const std::vector<Bits>& arguments) {
  if (name == "vprintf" && arguments.size() == 2) {
    if (arguments[0] == 0) return UINT32_MAX;
    PackedArguments packed(thread, arguments[1]);
    thread.around->machine.print(format_print(load_text(thread, arguments[0]), packed));
    return packed.count;  // CUDA's printf does not count characters, as C's does.
  }
  if (name == "__assertfail" && arguments.size() == 5) {
    throw Fault{fmt::format("{}:{}: {}: Assertion `{}' failed", load_text(thread, arguments[1]), arguments[2],
                            load_text(thread, arguments[3]), load_text(thread, arguments[0]))};
  }
  throw Unsupported{fmt::format("call (of {}, which is not in the module)", name)};
}

}  // namespace assay::sim::ptx
