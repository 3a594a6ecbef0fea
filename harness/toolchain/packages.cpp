#include "toolchain/packages.h"

#include <map>

#include "base/error.h"
#include "base/installation.h"
#include "toolchain/catalog.h"

namespace assay {
namespace {

// Empty if it cannot be had.
fs::path find_package(const std::string& name, const std::string& variable) {
  if (const std::string own = installation::setting(variable.c_str()); !own.empty())
    return fs::is_directory(own) ? fs::absolute(own) : fs::path();
  const Catalog catalog = Catalog::load();
  const auto package = std::ranges::find(catalog.packages, name, &Release::name);
  if (package == catalog.packages.end()) throw std::logic_error("the catalog has no package " + name);
  try {
    const fs::path prefix = package->install();
    return fs::exists(prefix / "usr") ? prefix / "usr" : prefix;
  } catch (const Error&) {
    return {};  // The installer has said why.
  }
}

}  // namespace

fs::path package_prefix(const std::string& name) {
  static std::map<std::string, fs::path> found;
  std::string variable = "ASSAY_PACKAGE_" + replace_all(name, "-", "_");
  std::ranges::transform(variable, variable.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  if (!found.contains(name)) found[name] = find_package(name, variable);
  if (found[name].empty())
    throw Error("needs the package {}, or {} set to the folder of a copy", name, variable);
  return found[name];
}

Strings pinned_rocm_libraries() {
  const fs::path prefix = package_prefix("rocm-device-libs");
  const fs::path bitcode = prefix / (fs::exists(prefix / "amdgcn") ? "amdgcn/bitcode" : "lib/amdgcn/bitcode");
  return {"--rocm-device-lib-path=" + bitcode.string()};
}

// LLVM 22 no longer defines the macro, which these headers use.
Strings pinned_hip_headers(int wave_size) {
  const fs::path prefix = package_prefix("hip");
  return {"--rocm-path=" + prefix.string(),
          "-isystem",
          prefix / "include",
          fmt::format("-D__AMDGCN_WAVEFRONT_SIZE={}", wave_size),
          "-include",
          installation::data() / "libraries/older_hip.h"};
}

int usual_wave_size(const std::string& processor) { return processor.starts_with("gfx1") ? 32 : 64; }

}  // namespace assay
