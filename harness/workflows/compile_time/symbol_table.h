#pragma once

#include <span>

#include "base/files.h"

namespace assay {

// The functions of a program or a library for x86-64. It is read here, and not by llvm-nm, since listing
// LLVM's own takes longer than many a compile. A file that cannot be read has none.
class SymbolTable {
 public:
  explicit SymbolTable(const fs::path& file);
  ~SymbolTable();
  SymbolTable(const SymbolTable&) = delete;
  SymbolTable& operator=(const SymbolTable&) = delete;

  // `offset` is from the first page that is loaded. The name is mangled, and null where there is no function.
  const char* function_at(std::uint64_t offset) const;

 private:
  struct Function {
    std::uint64_t start, end;
    const char* name;
  };

  // Empty unless the file holds all of them.
  template <typename T>
  std::span<const T> array_at(std::uint64_t offset, std::uint64_t count) const;
  void read_functions();

  std::span<char> bytes_;
  std::vector<Function> functions_;
};

}  // namespace assay
