#pragma once

#include "system.h"

// Shows a program its folders under aliases. The length of a real path would move all that is allocated after
// it.
namespace assay::counter {

Text real_path(std::string_view seen);
Text seen_path(std::string_view real);

Text path_of_descriptor(std::int64_t file);

// What /proc/self/exe is to say.
void set_own_path(std::string_view real);

// That path in place of /proc/self/exe, which is really the counter; and any other as it is.
const char* without_proc_link(const char* path);

// Any system call, with the paths that it takes or gives translated.
std::int64_t call_with_real_paths(std::uint64_t number, std::array<std::uint64_t, 6> arguments);

}  // namespace assay::counter
