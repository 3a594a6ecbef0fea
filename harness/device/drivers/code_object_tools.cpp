#include "device/drivers/code_object_tools.h"

#include <cstring>

#include "base/installation.h"
#include "base/process.h"
#include "base/shell.h"
#include "device/drivers/code_object.h"
#include "device/registry.h"

namespace assay {
namespace {

using sim::amdgpu::Line;
using sim::amdgpu::Processor;

// Gives what it wrote to standard output. `is_of_module` says whether a failure can be the module's doing.
std::string ask_judge(const Strings& call, const fs::path& output, bool is_of_module) {
  const std::string command =
      shell_command(Strings{installation::judges() / call.front()} + Strings(call.begin() + 1, call.end()));
  const Completion done =
      run({.arguments = {"sh", "-c", fmt::format("exec {} >{}", command, shell_word(output.string()))}});
  if (done.succeeded()) return read_bytes(output);
  const std::string complaint = printable(first_line(done.output));
  if (is_of_module && done.status == 1 && !mentions(complaint, "No space left"))
    throw KernelFault("the code object does not link: " + complaint);
  throw DeviceUnavailable(fmt::format("{} cannot read the code object: {}", call.front(), complaint));
}

// Before LLVM 20, a 16-bit instruction is printed without the bits that choose the halves of its registers,
// so that correct code would compute wrong values.
void require_halves_in_listings(const Processor& processor) {
  constexpr int kLeastMajor = 20;
  static const std::optional<int> major = parse_number<int>(
      Regex(R"(LLVM version (\d+))")
          .capture(run({.arguments = {installation::judges() / "llvm-objdump", "--version"}}).output));
  if (major.value_or(kLeastMajor) < kLeastMajor) {
    throw DeviceUnavailable(fmt::format("amdgpu-sim needs the llvm-objdump of LLVM {} or later for {}",
                                        kLeastMajor, processor.name));
  }
}

std::string listing_of(std::string_view bytes, const Processor& processor) {
  const TemporaryFolder folder;
  const fs::path module = folder.path() / "module";
  write_scratch(module, bytes);
  Strings call{"llvm-objdump", "--disassemble", "--disassemble-zeroes",
               fmt::format("--mcpu={}", processor.name), module};
  // Or else it cannot decode a short encoding that names the high half of a register.
  if (processor.generation >= 11) call.emplace_back("--mattr=+real-true16");
  return ask_judge(call, folder.path() / "listing", false);
}

// The VOP3 and VOP3P encodings have three source fields, whatever the instruction, and the processor ignores
// those that it does not use. From gfx10 on, LLVM 23 puts the constant 0 there, and the pinned disassembler
// takes only zero bits. A guess says how many of the last sources are unused, by the instruction's address.
using Guesses = std::map<sim::Site, int>;
constexpr int kSources = 3;

bool is_undecoded_with_sources(const Line& line) {
  return line.text.starts_with(".long") &&
         (line.first_word >> 26 == 0b110101 || line.first_word >> 24 == 0xCC);
}

std::string without_unused_sources(std::string bytes, const Guesses& guesses) {
  constexpr std::uint32_t kFieldBits = 9, kField = 0x1FF, kConstantZero = 0x80;
  for (const auto& [address, unused] : guesses) {
    const std::optional<std::size_t> at = offset_in_code_object(bytes, address + 4);
    std::uint32_t word = 0;
    if (!at || bytes.size() - *at < sizeof word) continue;
    std::memcpy(&word, &bytes[*at], sizeof word);
    for (int source = kSources - unused; source < kSources; ++source)
      if ((word >> (kFieldBits * source) & kField) == kConstantZero)
        word &= ~(kField << (kFieldBits * source));
    std::memcpy(&bytes[*at], &word, sizeof word);
  }
  return bytes;
}

// After a word that it cannot decode, the disassembler may be out of step. So a guess is kept only while an
// instruction begins at its address.
Guesses better_guesses(const Guesses& guesses, std::string_view listing) {
  Guesses better;
  for (const Line& line : sim::amdgpu::lines_in(listing)) {
    const auto known = guesses.find(line.address);
    const int unused = known == guesses.end() ? 0 : known->second;
    if (is_undecoded_with_sources(line))
      better[line.address] = std::min(unused + 1, kSources - 1);
    else if (unused > 0)
      better[line.address] = unused;
  }
  return better;
}

}  // namespace

std::string linked_code_object(const fs::path& module) {
  const TemporaryFolder folder;
  const fs::path linked = folder.path() / "linked";
  ask_judge({"ld.lld", "-shared", module, "-o", linked}, folder.path() / "said", true);
  return read_bytes(linked);
}

std::string disassemble(std::string_view bytes, const Processor& processor) {
  if (processor.generation >= 11) require_halves_in_listings(processor);
  std::string listing = listing_of(bytes, processor);
  if (processor.generation < 10 || !mentions(listing, ".long")) return listing;
  // Each round decodes the first undecoded instruction at least, and in practice a few rounds decode all.
  for (Guesses guesses, better; (better = better_guesses(guesses, listing)) != guesses; guesses = better)
    listing = listing_of(without_unused_sources(std::string(bytes), better), processor);
  return listing;
}

}  // namespace assay
