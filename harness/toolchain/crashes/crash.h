#pragma once

#include "model/bug.h"

namespace assay {

// What a log says of one crash. A field that it does not give is empty.
struct Crash {
  std::size_t line = 0;  // Where it begins.
  std::string tool;
  std::string version;
  std::string triple;
  std::string cpu;
  std::string pass;
  std::string stage;          // Of clang's front end, without the name: "Generating code for declaration".
  std::string symbol;         // The function being compiled, as it was printed.
  std::string message;        // Or else the signal.
  Strings frames;             // Those that matter, demangled, innermost first.
  std::string evidence;       // Its lines, as a compiler would print them.
  bool is_rejection = false;  // A tool refused its input, and nothing shows that one crashed.

  std::string function() const;

  // What stays the same when the input is renamed or reduced, or the compiler rebuilt.
  Signature signature() const;
  // Two crashes are taken for one bug if this is equal.
  std::string fingerprint() const;
};

// Whether anything is left of `text` beside what many unrelated bugs print: signals, failed casts,
// and the names of passes and stages that do a hundred things.
bool is_distinctive(const std::string& text);

}  // namespace assay
