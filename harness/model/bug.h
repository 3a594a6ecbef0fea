#pragma once

#include "base/regex.h"
#include "base/text.h"

namespace assay {

// Worst first, which is the order of every listing.
inline const Strings kKinds{"wrong-code", "invalid-output", "crash", "hang", "rejects-valid"};

// What a reader calls a bug of that kind: "miscompile". Any other kind is a "failure".
std::string noun_for(const std::string& kind);
// "2 new crashes".
std::string count_of_kind(std::size_t count, const std::string& kind, const std::string& adjective = "");

// One way in which a bug shows: every part must be in the output of the step that failed. A part is
// plain text with {{regular expressions}} in it, as in FileCheck.
using Signature = Strings;

// Throws Error if the part is malformed, or would match any output.
Regex compile_signature_part(const std::string& part);

// Its words in the output, or "". Signatures are recorded on releases, where a bug runs on past the assertion
// that would stop it. A build with assertions also runs the machine verifier in places, and that counts as
// one.
std::string failed_assertion(const std::string& output);

// What a case says of its bug. Results carry a copy, so that they can be read without the case.
struct Bug {
  std::string id;      // The case's file name without its suffix; cases of one bug share it.
  std::string report;  // A URL, "unknown" or "unreported".
  std::string kind;
  std::string cause;
  std::string affects;
  std::vector<Signature> signatures;

  bool is_guarded() const { return affects == "none"; }
  bool shows_in(const std::string& output) const;
};

}  // namespace assay
