#include "device/drivers/code_object.h"

#include "base/regex.h"
#include "device/drivers/elf_file.h"
#include "sim/amdgpu/metadata.h"

namespace assay {
namespace {

using elf::entries_in, elf::header_at, elf::part_at, elf::sections_of, elf::Symbol, elf::table_at;
using sim::amdgpu::Kernel;
using sim::amdgpu::Program;

// The MessagePack document in a code object's notes, from version 3 on. Empty if it has none.
std::string_view metadata_of(std::string_view bytes) {
  constexpr Elf64_Word kMetadataNote = 32;
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  for (const Elf64_Shdr& section : sections_of(bytes)) {
    if (section.sh_type != SHT_NOTE || section.sh_offset > bytes.size()) continue;
    const std::string_view notes = bytes.substr(section.sh_offset, section.sh_size);
    for (std::size_t at = 0; at < notes.size();) {
      const auto note = header_at<Elf64_Nhdr>(notes, at);
      at += sizeof note + padded(note.n_namesz);
      if (note.n_type == kMetadataNote && at < notes.size()) return notes.substr(at, note.n_descsz);
      at += padded(note.n_descsz);
    }
  }
  return {};
}

template <typename Result>
Result from_metadata(std::string_view bytes, Result (*read)(std::string_view)) {
  try {
    return read(metadata_of(bytes));
  } catch (const sim::Fault& mistake) {
    throw KernelFault("the code object's metadata is malformed: " + mistake.message);
  }
}

void load_segments(std::string_view bytes, Program& program) {
  constexpr std::size_t kLargestImage = std::size_t{1} << 28;
  const Elf64_Ehdr file = elf_header(bytes);
  program.first_writable = kLargestImage;
  for (const Elf64_Phdr& segment : table_at<Elf64_Phdr>(bytes, file.e_phoff, file.e_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    if (segment.p_vaddr > kLargestImage || segment.p_memsz > kLargestImage - segment.p_vaddr)
      throw DeviceUnavailable("the simulator loads a code object of 256 MiB at most");
    const std::string_view contents =
        part_at(bytes, segment.p_offset, std::min(segment.p_filesz, segment.p_memsz));
    program.image.resize(std::max(program.image.size(), segment.p_vaddr + segment.p_memsz));
    contents.copy(&program.image[segment.p_vaddr], contents.size());
    if ((segment.p_flags & PF_W) != 0)
      program.first_writable = std::min(program.first_writable, segment.p_vaddr);
  }
}

void add_relocation(const Elf64_Rela& relocation, const std::vector<Symbol>& symbols, Program& program) {
  enum Kind : std::uint8_t { kLow = 1, kHigh = 2, kAbsolute64 = 3, kAbsolute32 = 6, kRelative64 = 13 };
  const std::size_t kind = ELF64_R_TYPE(relocation.r_info);
  if (!contains(std::array{kLow, kHigh, kAbsolute64, kAbsolute32, kRelative64}, kind))
    throw DeviceUnavailable(fmt::format("unsupported by amdgpu-sim: a relocation of type {}", kind));
  // The listing would not show it.
  if (relocation.r_offset < program.first_writable)
    throw DeviceUnavailable("unsupported by amdgpu-sim: a relocation in read-only code");
  sim::Bits target = relocation.r_addend;
  if (kind != kRelative64) {
    if (ELF64_R_SYM(relocation.r_info) >= symbols.size()) throw KernelFault("a relocation names no symbol");
    const auto& [name, entry] = symbols[ELF64_R_SYM(relocation.r_info)];
    if (entry.st_shndx == SHN_UNDEF && ELF64_ST_BIND(entry.st_info) == STB_WEAK) return;
    if (entry.st_shndx == SHN_UNDEF)
      throw KernelFault(fmt::format("the symbol {} is not defined", printable(name)));
    target += entry.st_value;
  }
  program.relocations.push_back({relocation.r_offset, target, kind == kHigh ? 32 : 0,
                                 kind == kAbsolute64 || kind == kRelative64 ? 8 : 4});
}

}  // namespace

std::map<std::string, Kernel> kernels_in_code_object(std::string_view bytes) {
  return from_metadata(bytes, sim::amdgpu::kernels_in_metadata);
}

// A stripped one has only those that it exports.
std::map<std::string, Elf64_Sym> variables_in_code_object(std::string_view bytes) {
  std::map<std::string, Elf64_Sym> variables;
  for (const Elf64_Word table : {SHT_DYNSYM, SHT_SYMTAB}) {
    for (const auto& [name, entry] : elf::symbols_in(bytes, table)) {
      if (ELF64_ST_TYPE(entry.st_info) == STT_OBJECT && entry.st_shndx != SHN_UNDEF &&
          entry.st_shndx < SHN_LORESERVE)
        variables[name] = entry;
    }
  }
  return variables;
}

std::string processor_of_code_object(std::string_view bytes) {
  return Regex(R"(-(gfx[-0-9a-z]+))").capture(from_metadata(bytes, sim::amdgpu::target_in_metadata));
}

std::optional<std::size_t> offset_in_code_object(std::string_view bytes, sim::Bits address) {
  const Elf64_Ehdr file = elf_header(bytes);
  for (const Elf64_Phdr& segment : table_at<Elf64_Phdr>(bytes, file.e_phoff, file.e_phnum))
    if (segment.p_type == PT_LOAD && address >= segment.p_vaddr &&
        address - segment.p_vaddr < segment.p_filesz)
      return segment.p_offset + (address - segment.p_vaddr);
  return std::nullopt;
}

Program load_code_object(std::string_view bytes) {
  Program program{.kernels = kernels_in_code_object(bytes)};
  load_segments(bytes, program);
  const std::vector<Symbol> symbols = elf::symbols_in(bytes, SHT_DYNSYM);
  for (const Elf64_Shdr& section : sections_of(bytes)) {
    if (section.sh_type != SHT_RELA || (section.sh_flags & SHF_ALLOC) == 0) continue;
    for (const Elf64_Rela& relocation : entries_in<Elf64_Rela>(bytes, section))
      add_relocation(relocation, symbols, program);
  }
  for (const auto& [name, entry] : variables_in_code_object(bytes)) {
    if (entry.st_value <= program.image.size() && entry.st_size <= program.image.size() - entry.st_value)
      program.variables[name] = {entry.st_value, entry.st_size};
  }
  std::map<std::string, sim::Bits> addresses;
  for (const auto& [name, entry] : symbols) addresses.emplace(name, entry.st_value);
  for (auto& [name, kernel] : program.kernels) {
    const auto symbol = addresses.find(kernel.symbol);
    if (symbol == addresses.end())
      throw KernelFault(fmt::format("the code object has no descriptor for {}", printable(name)));
    kernel.descriptor_address = symbol->second;
    kernel.descriptor = header_at<sim::amdgpu::Descriptor>(program.image, kernel.descriptor_address);
  }
  return program;
}

}  // namespace assay
