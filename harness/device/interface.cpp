#include "device/interface.h"

#include <ranges>

#include "base/error.h"
#include "base/regex.h"
#include "base/symbols.h"
#include "device/drivers/code_object.h"
#include "device/drivers/elf_file.h"
#include "device/drivers/module_interfaces.h"
#include "device/registry.h"

namespace assay {
namespace {

ModuleInterface interface_of_code_object(std::string_view bytes) {
  using Parameter = KernelInterface::Parameter;
  ModuleInterface module;
  for (const auto& [name, kernel] : kernels_in_code_object(bytes)) {
    KernelInterface& own = module.kernels[name] = {std::vector<Parameter>{}, kernel.most_items};
    if (const auto& size = kernel.required_group; size.size() == 3)
      own.required_block = Extent(size[0], size[1], size[2]);
    for (const auto& parameter : kernel.parameters) {
      own.may_have_dynamic_shared |= parameter.kind == "hidden_dynamic_lds_size";
      if (parameter.is_hidden()) continue;
      own.parameters->push_back(
          {parameter.size, parameter.kind == "global_buffer" ? Parameter::kPointer : Parameter::kValue});
    }
  }
  for (const auto& [name, symbol] : variables_in_code_object(bytes)) module.variables[name] = symbol.st_size;
  return module;
}

// A cubin marks its kernels. In a library for the host, any function that it exports may be one.
ModuleInterface interface_of_elf_file(std::string_view bytes) {
  constexpr int kCudaEntry = 0x10;
  const bool is_cubin = kCubinFormat.recognises(bytes);
  ModuleInterface module;
  for (const auto& [name, entry] : elf::symbols_in(bytes, is_cubin ? SHT_SYMTAB : SHT_DYNSYM)) {
    const int type = ELF64_ST_TYPE(entry.st_info);
    if (entry.st_shndx == SHN_UNDEF) continue;
    if (type == STT_FUNC && (!is_cubin || (entry.st_other & kCudaEntry) != 0)) module.kernels[name];
    if (type == STT_OBJECT && is_cubin) module.variables[name] = entry.st_size;
  }
  return module;
}

std::string only_symbol_named(const std::string& given, const auto& by_symbol) {
  constexpr std::size_t kNamed = 4;
  const auto keys = std::views::keys(by_symbol);
  Strings found = symbols_named(given, {keys.begin(), keys.end()});
  const std::size_t count = found.size();
  if (count <= 1) return count == 0 ? given : found.front();
  found.resize(std::min(count, kNamed));
  std::ranges::transform(found, found.begin(), readable_name);
  throw Error("'{}' fits {} names: {}{}", given, count, join(found, "; "), count > kNamed ? "; ..." : "");
}

std::string describe_kernel(const std::string& symbol, const KernelInterface& kernel) {
  const std::string name = readable_name(symbol);
  const Strings types = parameter_types(name).value_or(Strings{});
  const auto parameters = kernel.parameters.value_or(std::vector<KernelInterface::Parameter>{});
  std::string text = fmt::format("kernel {}\n", name);
  if (name != symbol) text += fmt::format("  symbol: {}\n", symbol);
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const char* kind = std::array{"", "a pointer, ", "a float, "}.at(parameters[index].kind);
    text +=
        fmt::format("  arg{}: {}{}\n", index, types.size() == parameters.size() ? types[index] + ", " : kind,
                    parameters[index].bytes == 0 ? "a struct" : counted(parameters[index].bytes, "byte"));
  }
  if (kernel.required_block)
    return text + fmt::format("  block: exactly {}\n", kernel.required_block->text());
  return kernel.most_threads < 1024 ? text + fmt::format("  block: {} at most\n", kernel.most_threads) : text;
}

}  // namespace

std::vector<std::size_t> KernelInterface::parameter_sizes() const {
  std::vector<std::size_t> sizes;
  for (const Parameter& parameter : parameters.value()) sizes.push_back(parameter.bytes);
  return sizes;
}

ModuleInterface ModuleInterface::of(std::string_view bytes) {
  // Strings, the initialisers of local arrays, and the tables and markers of the runtimes.
  static const Regex made_by_compiler(
      R"(^(\.|\$|_\$_|__(?:[^n]|n[^v]|nv[^_])|_ZT[VIS]|_ZN\d+__HIP|_ZL\d(threadIdx|blockIdx|blockDim|gridDim)$)|\.kd$)");
  ModuleInterface module = kAmdgpuFormat.recognises(bytes)  ? interface_of_code_object(bytes)
                           : kSpirvFormat.recognises(bytes) ? interface_of_spirv(bytes)
                           : bytes.starts_with(ELFMAG)      ? interface_of_elf_file(bytes)
                                                            : interface_of_ptx(bytes);
  std::erase_if(module.variables,
                [](const auto& variable) { return made_by_compiler.found_in(variable.first); });
  return module;
}

std::string ModuleInterface::kernel_named(const std::string& given) const {
  return only_symbol_named(given, kernels);
}

std::string ModuleInterface::variable_named(const std::string& given) const {
  return only_symbol_named(given, variables);
}

std::string ModuleInterface::text() const {
  std::string text;
  for (const auto& [symbol, kernel] : kernels) text += describe_kernel(symbol, kernel);
  for (const auto& [symbol, bytes] : variables)
    text += fmt::format("variable {}: {}\n", readable_name(symbol), counted(bytes, "byte"));
  return printable(text);
}

}  // namespace assay
