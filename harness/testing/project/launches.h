#pragma once

#include "device/call.h"

// The file in which a user says how to launch kernels. docs/launches.md describes it.
namespace assay {

// When two builds of a kernel count as computing the same.
struct Leeway {
  std::optional<double> tolerance;  // For floats, in place of their type's usual one.
  Strings ignored;                  // Labels, or kPrinted.
  Strings unordered;                // Those whose elements may lie in any order.
};

inline constexpr const char* kPrinted = "printf";

double usual_tolerance(const ElementType& type);

struct LaunchRecord {
  std::string place;  // "launches.toml:7".
  std::string file;   // How the path of the kernel's source must end, or "".
  std::string skip;   // Why it is not to be executed, or "".
  Launch shape;
  Strings arguments, variables;
  TextArgument::Context context;
  Leeway leeway;
  std::string identity;  // Changes with all of this that bears on a result, and with the files that it reads.

  // Throws Error. It is not kept, since its buffers may be large.
  Call call() const { return Call::parse(shape, arguments, variables, context); }
  // Those of `symbols`, the kernels of a source file, that it is for.
  Strings kernels_among(const Strings& symbols, const fs::path& source) const;
  // For `assay exec`.
  Strings options(const std::string& symbol) const;
};

// Throws Error, with the line.
std::vector<LaunchRecord> read_launches(const fs::path& file);

// A first guess from its signature alone. `source` is for the key `file`.
std::string draft_launch(const std::string& symbol, const KernelInterface& kernel, const std::string& source);

// What a file of drafts begins with.
extern const char* const kDraftPreamble;

}  // namespace assay
