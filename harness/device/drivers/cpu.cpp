// Calls the C functions of a shared library, a group at a time, on a pool of threads.

#include <ffi.h>

#include <cstring>
#include <deque>

#include "base/error.h"
#include "base/process.h"
#include "base/regex.h"
#include "device/library.h"
#include "device/registry.h"
#include "model/results.h"

namespace assay {
namespace {

// A struct's fields decide which registers it is passed in.
struct StructType {
  std::vector<ffi_type*> fields;
  ffi_type whole;
};

ffi_type* type_of(const Argument& argument, std::deque<StructType>& structs) {
  if (argument.kind == Argument::Kind::kStruct) {
    StructType& type = structs.emplace_back();
    for (const Argument& field : argument.fields) type.fields.push_back(type_of(field, structs));
    type.fields.push_back(nullptr);
    type.whole = {.type = FFI_TYPE_STRUCT, .elements = type.fields.data()};
    return &type.whole;
  }
  const std::size_t size = argument.bytes.size();
  if (argument.kind == Argument::Kind::kMemory) return &ffi_type_pointer;
  if (argument.kind == Argument::Kind::kFloat) return size == 4 ? &ffi_type_float : &ffi_type_double;
  const bool is_signed = argument.kind == Argument::Kind::kSigned;
  if (size == 1) return is_signed ? &ffi_type_sint8 : &ffi_type_uint8;
  if (size == 2) return is_signed ? &ffi_type_sint16 : &ffi_type_uint16;
  return size == 4 ? &ffi_type_uint32 : &ffi_type_uint64;
}

// libgcc has had the conversions to half since GCC 12, and those to bfloat since GCC 13.
[[noreturn]] void throw_for_load_failure(const std::string& why) {
  static const Regex recent(R"(undefined symbol: (__trunc[sdxt]f[bh]f2|__extendhf[sdxt]f2)$)");
  const std::string routine = recent.capture(why);
  if (routine.empty()) throw KernelFault(why);
  throw UnsupportedModule("this machine's libgcc lacks " + routine);
}

class Cpu final : public Device {
 public:
  Cpu(const fs::path& module, const std::string& which) : module_({module}) {
    constexpr int kMostThreads = 4096;
    const int threads = which.empty() ? available_cores() : parse_number<int>(which).value_or(0);
    if (threads < 1 || threads > kMostThreads) throw Error("in cpu:{}, give a number of threads", which);
    if (elf_header(read_bytes(module)).e_type != ET_DYN)
      throw Error("{} is not a shared library: link it with -shared", module.string());
    if (!module_) throw_for_load_failure(module_.why_not());
    traits_ = {.name = fmt::format("cpu: {}, {}", describe_host().cpu, counted(threads, "thread")),
               .shared_bytes = std::size_t{1} << 20,
               .compute_units = threads,
               .one_item_groups = true};
  }

  void* allocate(std::size_t bytes) override { return operator new(bytes, kAlignment, std::nothrow); }
  void release(void* handle) override { operator delete(handle, kAlignment); }
  void write(Memory to, const void* from) override { std::memcpy(to.address(), from, to.bytes); }
  void read(void* to, Memory from) override { std::memcpy(to, from.address(), from.bytes); }

  double execute(const Launch& launch) override {
    if (launch.block.count() != 1) throw Error("on the cpu a group is one item: use --grid, not --block");
    auto* kernel = reinterpret_cast<void (*)()>(module_.find(launch.kernel));
    if (kernel == nullptr) throw NoSuchKernel(launch.kernel);
    auto* enter_group = reinterpret_cast<void (*)(int, int, int)>(module_.find("assay_enter_group"));

    std::deque<StructType> structs;
    std::vector<ffi_type*> types;
    for (const Argument& argument : launch.arguments) types.push_back(type_of(argument, structs));
    ffi_cif interface;
    ffi_prep_cif(&interface, FFI_DEFAULT_ABI, types.size(), &ffi_type_void, types.data());
    const std::vector<void*> addresses = launch.argument_addresses();
    std::vector<void*> values = addresses;
    const int groups = static_cast<int>(launch.grid.count());
    const int grid_x = static_cast<int>(launch.grid.x);
    const int grid_y = static_cast<int>(launch.grid.y);
    return time([&] {
#pragma omp parallel for schedule(guided) num_threads(traits_.compute_units) if (groups > 1) \
    firstprivate(values)
      for (int group = 0; group < groups; ++group) {
        if (enter_group != nullptr) enter_group(group, grid_x, grid_y);
        if (!structs.empty()) values = addresses;  // libffi leaves a large struct's pointing at its own copy.
        ffi_call(&interface, kernel, nullptr, values.data());
      }
    });
  }

 private:
  static constexpr std::align_val_t kAlignment{Memory::kAlignment};

  Library module_;
};

constexpr ModuleFormat kHostLibrary{"a host library", [](auto bytes) { return bytes.starts_with(ELFMAG); },
                                    ModuleFormat::kAnyElf};
const bool kHasCpu = register_device({"cpu", "THREADS", {&kHostLibrary}, open_as<Cpu>});

}  // namespace
}  // namespace assay
