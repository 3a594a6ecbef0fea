#pragma once

#include <string>

// What the name of one of a compiler's functions says of the work that is done below it.
namespace assay {

struct FunctionRole {
  std::string name;  // Without its types and its parameters, and so the same in most releases.
  std::string pass;  // That it runs, or a stage of the front end; or "".
  // What it calls is a pass, even where that has left no frame of its own by ending in a jump.
  bool calls_passes = false;
};

FunctionRole role_of_function(const std::string& symbol);

// For one that a function with `calls_passes` has called.
std::string pass_named_after(const std::string& function);

}  // namespace assay
