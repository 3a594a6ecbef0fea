#pragma once

#include "base/files.h"
#include "base/text.h"

namespace assay {

// The flags of a user's command, without its output and without all that makes a compiler write,
// or delete, any other file: the command runs in the user's own folder. That goes also for flags that
// are handed on to another tool, and for those in response files, which are read from `folder` and
// put in their place.
Strings without_side_files(const Strings& flags, const fs::path& folder, bool for_nvcc);

// nvcc parts a list of flags at commas, and the shell that it hands the list to at spaces.
Strings items_of_nvcc_list(const std::string& list);

}  // namespace assay
