#include "device/library.h"

#include <dlfcn.h>

#include "device/device.h"

namespace assay {

Library::Library(const Strings& names) {
  for (const std::string& name : names) {
    handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) return;
    why_not_ = dlerror();
  }
}

void* Library::find(const std::string& symbol) const { return dlsym(handle_, symbol.c_str()); }

void* Library::require(const std::string& symbol) const {
  void* address = find(symbol);
  if (address == nullptr) throw DeviceUnavailable("the installed library lacks " + symbol);
  return address;
}

}  // namespace assay
