#include "testing/matrix/module_facts.h"

#include "base/installation.h"
#include "base/symbols.h"
#include "device/interface.h"
#include "model/assembly.h"
#include "testing/matrix/cuda_occupancy.h"
#include "testing/run/notes.h"

namespace assay {
namespace {

// SYCL's names are mangled, around that of a class in kernels/portable/sycl.h. OpenMP's are those that
// clang and GCC give to a function's target region.
Regex symbols_of(const std::string& kernel) {
  return Regex(
      fmt::format(R"({0}|.*{0}_kernel|__omp_offloading_\w+_{0}_l\d+|{0}[$.]_omp_fn[$.]\d+)", kernel));
}

}  // namespace

void record_resources(const Family& family, const fs::path& report, const std::string& not_executed) {
  const std::string text = read_bytes(report);
  const Resources found = read_resources(text);
  Resources by_our_names = found;  // It may have kernels that not every target can hold.
  // A function that ptxas compiled apart has spills and no other figure, and stays.
  std::erase_if(by_our_names, [&](const auto& entry) {
    const bool is_function = entry.second.size() == 1 && entry.second.contains("spills");
    return !is_function && (!entry.first.starts_with(family.name + "_") || mentions(entry.first, "_omp_fn"));
  });
  for (const std::string& kernel : family.kernels()) {
    const Regex names = symbols_of(kernel);
    const auto entry = std::ranges::find_if(
        found, [&](const auto& candidate) { return names.matches_whole(candidate.first); });
    if (entry == found.end()) throw NoSuchKernel(kernel);
    if (stores_nothing(text, entry->first))
      throw KernelFault(fmt::format("the kernel {} stores nothing", kernel));
    by_our_names[kernel] = entry->second;
  }
  leave_notes({.execution = {.shortfall = not_executed}, .metrics = as_metrics(by_our_names)});
}

void record_code(const Family& family, const fs::path& listing) {
  // They tell one source file from another by its inode.
  static const Regex file_numbers("__omp_offloading_[0-9a-f]+_[0-9a-f]+_");
  auto functions = functions_in(file_numbers.replace_all(read_bytes(listing), "__omp_offloading_file_"));
  std::map<std::string, std::string> code;
  for (const std::string& kernel : family.kernels()) {
    const Regex names = symbols_of(kernel);
    std::erase_if(functions, [&](const auto& function) {
      const bool is_it = names.matches_whole(function.first);
      if (is_it) code[kernel] += function.second;
      return is_it;
    });
  }
  for (const auto& [name, text] : functions) code[kCalledFunctions] += text;
  leave_notes({.code = keep_code(code, installation::setting(kCodeVariable))});
}

ModuleFacts facts_of_module(const fs::path& module, const fs::path& report, const fs::path& listing,
                            const std::string& processor) {
  // What makes a static symbol unique differs from one compile to the next.
  static const Regex unique_mark(R"((__|\.)(intern|static)(__|\.)[0-9a-f]+)");
  Resources resources = read_resources(read_bytes(report));
  auto functions = functions_in(read_bytes(listing));
  ModuleFacts facts;
  for (const auto& [symbol, kernel] : ModuleInterface::of(read_bytes(module)).kernels) {
    std::string name = readable_name(symbol);
    for (int use = 2; facts.symbols.contains(name); ++use)
      name = fmt::format("{} #{}", readable_name(symbol), use);
    facts.symbols[name] = symbol;
    Metrics& own = facts.resources[name] = resources[symbol];
    if (const auto warps = cuda_occupancy(
            processor, own, kernel.required_block ? kernel.required_block->count() : 0, kernel.most_threads))
      own["occupancy"] = *warps;
    facts.code[name] = unique_mark.replace_all(functions[symbol], "");
    functions.erase(symbol);
  }
  functions.erase(".text");  // The padding before the first of them.
  for (const auto& [symbol, text] : functions)
    facts.code[kCalledFunctions] += unique_mark.replace_all(text, "");
  return facts;
}

std::map<std::string, std::string> keep_code(const std::map<std::string, std::string>& code,
                                             const fs::path& folder) {
  std::map<std::string, std::string> hashes;
  for (const auto& [kernel, text] : code) {
    const std::string& hash = hashes[kernel] = hash_text(text);
    if (!folder.empty()) write_scratch(folder / hash, text);
  }
  return hashes;
}

void record_facts(const ModuleFacts& facts, const std::string& not_executed) {
  if (facts.symbols.empty()) throw KernelFault("the module has no kernel");
  leave_notes({.execution = {.shortfall = not_executed},
               .metrics = as_metrics(facts.resources),
               .code = keep_code(facts.code, installation::setting(kCodeVariable))});
}

}  // namespace assay
