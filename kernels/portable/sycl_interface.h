#pragma once

#include <cstddef>

// SYCL has no modules, so a shared library that the toolchain under test built stands for one. This
// is what it exports for the harness, which cannot include that toolchain's headers. Besides
// `assay_sycl_runtime`, each kernel is a function `double name(const SyclLaunch*)` that gives the
// device's seconds. One that takes more than one dimension also has a symbol
// `name_has_three_dimensions`. A call that fails leaves a message for `last_error`.
namespace assay {

struct SyclLaunch {
  std::size_t groups;
  std::size_t items;
  std::size_t offset;
  std::size_t argument_count;
  void* const* arguments;  // Each points to a value, or to a device pointer.
  std::size_t groups_y, groups_z, items_y, items_z;
};

struct SyclDeviceInfo {
  const char* name;  // Null if there is no device.
  std::size_t shared_bytes;
  int compute_units;
  bool has_double;
};

struct SyclRuntime {
  SyclDeviceInfo (*open)();
  void* (*allocate)(std::size_t bytes);
  void (*release)(void* memory);
  void (*copy)(void* to, const void* from, std::size_t bytes);
  const char* (*last_error)();
};

}  // namespace assay
