#include "workflows/compile_time/symbol_table.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>

namespace assay {

template <typename T>
std::span<const T> SymbolTable::array_at(std::uint64_t offset, std::uint64_t count) const {
  if (offset > bytes_.size() || count > (bytes_.size() - offset) / sizeof(T)) return {};
  return {reinterpret_cast<const T*>(bytes_.data() + offset), count};
}

SymbolTable::SymbolTable(const fs::path& file) {
  std::error_code then_mapping_fails;
  const std::size_t size = fs::file_size(file, then_mapping_fails);
  const Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, opened.number, 0);
  if (start == MAP_FAILED) return;
  bytes_ = {static_cast<char*>(start), size};
  read_functions();
  std::ranges::stable_sort(functions_, {}, &Function::start);
}

SymbolTable::~SymbolTable() { munmap(bytes_.data(), bytes_.size()); }

void SymbolTable::read_functions() {
  constexpr std::uint64_t kPage = 4096;
  const auto header = array_at<Elf64_Ehdr>(0, 1);
  if (header.empty()) return;
  const auto segments = array_at<Elf64_Phdr>(header[0].e_phoff, header[0].e_phnum);
  const auto sections = array_at<Elf64_Shdr>(header[0].e_shoff, header[0].e_shnum);
  const auto first = std::ranges::find(segments, PT_LOAD, &Elf64_Phdr::p_type);
  auto table = std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
  if (table == sections.end()) table = std::ranges::find(sections, SHT_DYNSYM, &Elf64_Shdr::sh_type);
  if (first == segments.end() || table == sections.end() || table->sh_link >= sections.size()) return;
  const auto names = array_at<char>(sections[table->sh_link].sh_offset, sections[table->sh_link].sh_size);
  if (names.empty() || names.back() != 0) return;
  for (const Elf64_Sym& symbol : array_at<Elf64_Sym>(table->sh_offset, table->sh_size / sizeof(Elf64_Sym))) {
    if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_size == 0 || symbol.st_name >= names.size())
      continue;
    const std::uint64_t start = symbol.st_value - (first->p_vaddr / kPage * kPage);
    functions_.push_back({start, start + symbol.st_size, &names[symbol.st_name]});
  }
}

const char* SymbolTable::function_at(std::uint64_t offset) const {
  const auto after = std::ranges::upper_bound(functions_, offset, {}, &Function::start);
  return after != functions_.begin() && offset < (after - 1)->end ? (after - 1)->name : nullptr;
}

}  // namespace assay
