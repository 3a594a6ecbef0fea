#include "device/drivers/module_interfaces.h"

#include <cstring>

#include "sim/ptx/declaration.h"

namespace assay {
namespace {

using Parameter = KernelInterface::Parameter;

Parameter read_ptx_parameter(sim::ptx::Lexer& lexer) {
  const auto qualifiers = sim::ptx::Qualifiers::read(lexer);
  const std::string_view name = lexer.next();
  const bool is_array = lexer.peek() == "[";
  return {read_variable(lexer, name, sim::ptx::Space::kParameter, qualifiers, {}).size,
          qualifiers.is_pointer                      ? Parameter::kPointer
          : qualifiers.type->is_float() && !is_array ? Parameter::kFloat
                                                     : Parameter::kValue};
}

// After its name, and up to its body.
KernelInterface read_ptx_kernel(sim::ptx::Lexer& lexer) {
  KernelInterface kernel{std::vector<Parameter>{}};
  for (bool has_more = lexer.accept("(") && !lexer.accept(")"); has_more; has_more = lexer.accept(","))
    kernel.parameters->push_back(read_ptx_parameter(lexer));
  while (lexer.peek() != "{" && lexer.peek() != ";") {
    const std::string_view word = lexer.next();
    if (word == ".maxntid") kernel.most_threads = read_extent(lexer).count();
    if (word == ".reqntid") kernel.required_block = read_extent(lexer);
  }
  return kernel;
}

// After its state space.
void read_ptx_variable(sim::ptx::Lexer& lexer, ModuleInterface& module) {
  const auto qualifiers = sim::ptx::Qualifiers::read(lexer);
  const std::string name(lexer.next());
  std::size_t bytes = qualifiers.type ? qualifiers.type->bytes() * qualifiers.elements : 0;
  for (; lexer.accept("["); lexer.expect("]")) bytes *= lexer.peek() == "]" ? 0 : lexer.count();
  if (bytes > 0) module.variables[name] = bytes;
}

// Of what stands outside functions, the declaration that begins with `word`.
void read_ptx_declaration(sim::ptx::Lexer& lexer, std::string_view word, ModuleInterface& module) {
  try {
    if (word == ".global" || word == ".const") read_ptx_variable(lexer, module);
    if (word != ".entry") return;
    const std::string name(lexer.next());
    const KernelInterface kernel = read_ptx_kernel(lexer);
    if (lexer.peek() == "{") module.kernels[name] = kernel;
  } catch (const sim::Unsupported&) {
    return;  // It has a type that is not known here, such as a texture.
  }
}

}  // namespace

ModuleInterface interface_of_ptx(std::string_view text) {
  ModuleInterface module;
  bool has_dynamic_shared = false;
  try {
    int depth = 0;
    for (sim::ptx::Lexer lexer(text); !lexer.peek().empty();) {
      const std::string_view word = lexer.next();
      depth += int{word == "{"} - int{word == "}"};
      const bool is_foreign = word == ".extern" && lexer.peek() != ".entry";
      has_dynamic_shared |= is_foreign && lexer.peek() == ".shared";
      if (is_foreign) lexer.next();
      if (depth == 0) read_ptx_declaration(lexer, word, module);
    }
  } catch (const sim::Fault&) {
    return module;  // The device will say what is wrong.
  }
  for (auto& [name, kernel] : module.kernels) kernel.may_have_dynamic_shared = has_dynamic_shared;
  return module;
}

// The numbers are those of the SPIR-V specification. A struct, which is passed by its address, is given no
// size.
ModuleInterface interface_of_spirv(std::string_view bytes) {
  enum Opcode : std::uint8_t { kEntryPoint = 15, kInt = 21, kFloat = 22, kVector = 23, kPointer = 32 };
  enum FunctionOpcode : std::uint8_t { kFunction = 54, kParameter = 55 };
  constexpr std::size_t kHeaderWords = 5, kLongestRead = 4, kFunctionStorage = 7;
  const std::size_t count = bytes.size() / 4;
  std::vector<std::uint32_t> words(count + kLongestRead);
  std::memcpy(words.data(), bytes.data(), 4 * count);
  ModuleInterface module;
  std::map<std::uint32_t, Parameter> types;
  std::map<std::uint32_t, KernelInterface*> kernels;
  KernelInterface* current = nullptr;
  for (std::size_t at = kHeaderWords; at < count && words[at] >> 16 != 0; at += words[at] >> 16) {
    const std::uint32_t* operands = &words[at + 1];
    const std::uint32_t opcode = words[at] & 0xFFFF;
    if (opcode == kEntryPoint)
      kernels[operands[1]] = &module.kernels[reinterpret_cast<const char*>(operands + 2)];
    if (opcode == kInt || opcode == kFloat)
      types[operands[0]] = {operands[1] / 8, opcode == kFloat ? Parameter::kFloat : Parameter::kValue};
    if (opcode == kVector) types[operands[0]] = {types[operands[1]].bytes * std::bit_ceil(operands[2] % 32)};
    if (opcode == kPointer && operands[1] != kFunctionStorage) types[operands[0]] = {8, Parameter::kPointer};
    if (opcode == kFunction) current = kernels[operands[1]];
    if (opcode == kFunction && current != nullptr) current->parameters.emplace();
    if (opcode == kParameter && current != nullptr) current->parameters->push_back(types[operands[0]]);
  }
  return module;
}

}  // namespace assay
