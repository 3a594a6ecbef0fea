#pragma once

#include "model/scope.h"
#include "model/test_info.h"
#include "testing/project/database.h"

namespace assay {

// One of a user's source files, for one processor. It belongs to no toolchain yet.
struct DeviceUnit : TestInfo {
  fs::path file, folder;
  bool is_for_nvcc = false;  // Or else its flags are clang's.
  Strings flags;             // Without its language, its stage and its processors.
  std::string target_id;     // Its processor with any features: "gfx90a:xnack-".
  bool is_relocatable = false;
  Strings for_ptxas;
  fs::path toolkit;         // That its nvcc lies in, if the entry says.
  Strings dropped;          // Flags that no check can honour.
  std::string source_name;  // Its file, from the database's folder.
  std::string obstacle;     // Why it cannot be checked, though it is right.
};

// What the user changes in every command.
struct FlagChanges {
  std::string added;
  std::string removed;  // An expression for whole words, or "".
};

struct Project {
  std::vector<DeviceUnit> units;
  Strings mistakes;  // A line for each entry that is broken.
  std::size_t host_entries = 0;

  // `inputs` are one compilation database, or source files to compile with the added flags.
  // Where `scope` names processors of a unit's back end, they take the place of its own. Throws Error.
  static Project read(const Strings& inputs, const FlagChanges& changes, const Scope& scope);
};

}  // namespace assay
