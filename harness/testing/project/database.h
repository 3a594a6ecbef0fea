#pragma once

#include "base/files.h"
#include "base/text.h"

// A compile_commands.json, as CMake, Meson and Bear write it.
namespace assay {

struct Entry {
  std::string name;  // Its file, from the database's folder. A file's later entries end in #2, #3 and so on.
  fs::path file, folder;
  fs::path program;  // The compiler, behind any launcher.
  Strings words;     // That follow it.

  bool is_for(std::string_view compiler) const { return mentions(program.filename().string(), compiler); }

  // Its words with response files read, and without its input and all that it would write. For hipcc they are
  // what that passes to clang. Throws Error if its folder or its file does not exist.
  Strings flags() const;
};

struct CompilationDatabase {
  std::vector<Entry> entries;
  Strings mistakes;  // A line for each entry that cannot be read.

  // `place` is the file or its folder. Throws Error if it is no list of entries at all.
  static CompilationDatabase read(const fs::path& place);
};

// Its path from `home`, without the steps upwards that may begin that.
std::string name_of_source(const fs::path& file, const fs::path& home);

// As -x names it: from the last such flag, or else from the suffix. "" for any that needs nothing special.
std::string source_language(const Strings& flags, const fs::path& file);

// Whether any of the flags matches the expression as a whole.
bool has_flag(const Strings& flags, std::string_view expression);

}  // namespace assay
