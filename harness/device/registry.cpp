#include "device/registry.h"

#include <cstring>
#include <set>

#include "base/error.h"
#include "base/regex.h"

namespace assay {
namespace {

// By role and then name, whatever the order of linking.
auto& device_kinds() {
  static std::map<std::pair<DeviceKind::Role, std::string>, DeviceKind> kinds;
  return kinds;
}

std::string alternatives(const std::set<std::string>& names) {
  const std::string all = join({names.begin(), names.end()}, ", ");
  const std::size_t last = all.rfind(", ");
  return last == std::string::npos ? all : all.substr(0, last) + " or " + all.substr(last + 2);
}

// The kind that `choice` names, or the default for "".
const DeviceKind& device_kind_for(const ModuleFormat& format, std::string_view choice) {
  const std::string_view name = choice.substr(0, choice.find(':'));
  for (const auto& [rank, kind] : device_kinds()) {
    if (contains(kind.formats, &format) && (name.empty() || name == kind.name)) return kind;
  }
  throw Error("{} runs on {}, and not on '{}'", format.name, device_choices(&format), name);
}

}  // namespace

const ModuleFormat kPtxFormat{"PTX", [](auto bytes) { return Regex(R"(\.version\s+\d)").found_in(bytes); },
                              ModuleFormat::kText};
const ModuleFormat kCubinFormat{"a cubin", [](auto bytes) { return elf_header(bytes).e_machine == EM_CUDA; }};
const ModuleFormat kAmdgpuFormat{"an AMDGPU code object",
                                 [](auto bytes) { return elf_header(bytes).e_machine == EM_AMDGPU; }};
const ModuleFormat kSpirvFormat{"SPIR-V", [](auto bytes) { return bytes.starts_with("\x03\x02\x23\x07"); }};

Elf64_Ehdr elf_header(std::string_view bytes) {
  Elf64_Ehdr header{};
  if (bytes.starts_with(ELFMAG) && bytes.size() > sizeof header)
    std::memcpy(&header, bytes.data(), sizeof header);
  return header;
}

const ModuleFormat& format_of(const fs::path& module) {
  const std::string bytes = read_bytes(module);
  const ModuleFormat* best = nullptr;
  for (const auto& [rank, kind] : device_kinds()) {
    for (const ModuleFormat* format : kind.formats) {
      if ((best == nullptr || format->evidence < best->evidence) && format->recognises(bytes)) best = format;
    }
  }
  if (best == nullptr) throw Error("{} is not {}", module.string(), module_formats());
  return *best;
}

bool register_device(DeviceKind kind) {
  return device_kinds().emplace(std::pair(kind.role, kind.name), kind).second;
}

std::string device_choices(const ModuleFormat* format) {
  std::set<std::string> choices;
  for (const auto& [rank, kind] : device_kinds()) {
    if (format == nullptr || contains(kind.formats, format))
      choices.insert(kind.selector.empty() ? kind.name : fmt::format("{}[:{}]", kind.name, kind.selector));
  }
  return alternatives(choices);
}

void check_device_choice(const ModuleFormat& format, std::string_view choice) {
  device_kind_for(format, choice);
}

std::string module_formats() {
  std::set<std::string> names;
  for (const auto& [rank, kind] : device_kinds()) {
    for (const ModuleFormat* format : kind.formats) names.insert(format->name);
  }
  return alternatives(names);
}

std::unique_ptr<Device> open_device(const fs::path& module, const std::string& choice) {
  const std::size_t colon = choice.find(':');
  return device_kind_for(format_of(module), choice)
      .open(fs::absolute(module), colon == std::string::npos ? "" : choice.substr(colon + 1));
}

std::unique_ptr<Device> open_device_or_simulator(const fs::path& module, const std::string& choice) {
  try {
    return open_device(module, choice);
  } catch (const DeviceUnavailable&) {
    for (const auto& [rank, kind] : device_kinds()) {
      if (choice.empty() && kind.role == DeviceKind::kSimulator && contains(kind.formats, &format_of(module)))
        return kind.open(module, "");
    }
    throw;
  }
}

}  // namespace assay
