#pragma once

#include <elf.h>

#include "device/device.h"

// The kinds of device. Each is a file in drivers/ that registers itself, and nothing else names it.
namespace assay {

// A kind of file that a device runs. One that a single device knows is defined in that device's file.
struct ModuleFormat {
  // A file is of the first format that recognises it, in this order: any ELF file may hold text.
  enum Evidence : std::uint8_t { kMarkOfItsOwn, kAnyElf, kText };

  const char* name;  // As it reads after "this file is".
  bool (*recognises)(std::string_view bytes);
  Evidence evidence = kMarkOfItsOwn;
};

// All zeros unless it is an ELF file.
Elf64_Ehdr elf_header(std::string_view bytes);

extern const ModuleFormat kPtxFormat, kCubinFormat, kAmdgpuFormat, kSpirvFormat;

struct DeviceKind {
  // With no --device, a module goes to the first kind for its format, in this order.
  enum Role : std::uint8_t { kDefault, kAlternative, kSimulator };

  std::string name;
  std::string selector;  // For the help: what may follow a colon, which `open` gets as `which`.
  std::vector<const ModuleFormat*> formats;
  std::unique_ptr<Device> (*open)(const fs::path& module, const std::string& which);
  Role role = kDefault;
};

template <typename Driver>
std::unique_ptr<Device> open_as(const fs::path& module, const std::string& which) {
  return std::make_unique<Driver>(module, which);
}

// Throws Error if it is of none.
const ModuleFormat& format_of(const fs::path& module);

// For a static initialiser.
bool register_device(DeviceKind kind);

// "cpu[:THREADS], cuda[:N] or ...": all kinds, or those that run a format.
std::string device_choices(const ModuleFormat* format = nullptr);
// Throws Error unless `choice` names a kind that runs the format.
void check_device_choice(const ModuleFormat& format, std::string_view choice);
// "PTX, SPIR-V or ..."
std::string module_formats();

}  // namespace assay
