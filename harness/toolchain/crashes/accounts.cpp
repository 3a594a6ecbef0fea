#include "toolchain/crashes/accounts.h"

namespace assay::accounts {
namespace {

using Meanings = std::vector<std::pair<Regex, const char*>>;

std::string meaning_of(const Meanings& meanings, const std::string& line) {
  const auto found =
      std::ranges::find_if(meanings, [&](const auto& each) { return each.first.found_in(line); });
  return found == meanings.end() ? "" : found->second;
}

}  // namespace

std::string host_in(const std::string& line) {
  static const Meanings hosts{
      {Regex(R"(ERROR: (LoadError: )?(LLVM error|InvalidIRError|Failed to compile PTX)|\.jl:\d+|^julia> )"),
       "julia"},
      {Regex(R"(\brustc\b|librustc_)"), "rustc"},
      {Regex(R"(\biree-(compile|org)|libIREECompiler|hal\.executable)"), "iree-compile"},
      {Regex(R"([/\\]triton[/\\]|libtriton|\btriton\.\w+\.|Triton PTX|TritonGPU)"), "triton"},
      {Regex(R"([/\\]numba(_cuda)?[/\\]|\bnumba\.cuda\.)"), "numba"},
      {Regex(
           R"(^during (RTL|GIMPLE|IPA) pass|mkoffload: |^lto1: |sorry, unimplemented|Please submit a full bug report)"),
       "gcc"},
  };
  return meaning_of(hosts, line);
}

std::string signal_in(const std::string& line) {
  static const Meanings signals{
      {Regex("SIGSEGV|Segmentation fault|segmentation violation|ACCESS_VIOLATION"), "Segmentation fault"},
      {Regex("SIGABRT|: Abort"), "Aborted"},
      {Regex("SIGBUS|Bus error"), "Bus error"},
      {Regex("SIGILL|Illegal instruction"), "Illegal instruction"},
      {Regex("SIGFPE|Floating.point exception"), "Floating point exception"},
  };
  return meaning_of(signals, line);
}

}  // namespace assay::accounts
