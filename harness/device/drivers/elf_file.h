#pragma once

#include <cstring>

#include "device/registry.h"

// The tables of a 64-bit ELF file. What lies beyond its end is a KernelFault, unless a comment says
// otherwise.
namespace assay::elf {

// Zeros if it is beyond the end.
template <typename Header>
Header header_at(std::string_view bytes, std::size_t offset) {
  Header header{};
  if (offset <= bytes.size() && sizeof header <= bytes.size() - offset)
    std::memcpy(&header, &bytes[offset], sizeof header);
  return header;
}

inline std::string_view part_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    throw KernelFault("the code object is cut short");
  return bytes.substr(offset, size);
}

template <typename Entry>
std::vector<Entry> table_at(std::string_view bytes, std::size_t offset, std::size_t count) {
  const std::string_view table = part_at(bytes, offset, count * sizeof(Entry));
  std::vector<Entry> entries(count);
  table.copy(reinterpret_cast<char*>(entries.data()), table.size());
  return entries;
}

inline std::vector<Elf64_Shdr> sections_of(std::string_view bytes) {
  const Elf64_Ehdr file = elf_header(bytes);
  return table_at<Elf64_Shdr>(bytes, file.e_shoff, file.e_shnum);
}

template <typename Entry>
std::vector<Entry> entries_in(std::string_view bytes, const Elf64_Shdr& section) {
  return table_at<Entry>(bytes, section.sh_offset, section.sh_size / sizeof(Entry));
}

struct Symbol {
  std::string name;
  Elf64_Sym entry;
};

// `table_type` is SHT_SYMTAB or SHT_DYNSYM. None if it has no such table.
inline std::vector<Symbol> symbols_in(std::string_view bytes, Elf64_Word table_type) {
  const std::vector<Elf64_Shdr> sections = sections_of(bytes);
  const auto table = std::ranges::find(sections, table_type, &Elf64_Shdr::sh_type);
  std::vector<Symbol> symbols;
  if (table == sections.end() || table->sh_link >= sections.size()) return symbols;
  for (const Elf64_Sym& entry : entries_in<Elf64_Sym>(bytes, *table)) {
    const std::string_view rest =
        bytes.substr(std::min(sections[table->sh_link].sh_offset + entry.st_name, bytes.size()));
    symbols.push_back({std::string(rest.substr(0, rest.find('\0'))), entry});
  }
  return symbols;
}

}  // namespace assay::elf
