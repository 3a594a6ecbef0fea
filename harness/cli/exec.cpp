// The commands that run compiled code: exec, for one launch, and verify, for a kernel family's checks.

#include "base/error.h"
#include "base/installation.h"
#include "base/process.h"
#include "cli/grammar.h"
#include "device/array_file.h"
#include "device/call.h"
#include "device/registry.h"
#include "device/sycl_entries.h"
#include "testing/kit/family.h"
#include "testing/run/notes.h"

namespace assay {
namespace {

struct ExecOptions {
  std::string module;
  std::string kernel;
  std::string device;
  std::string grid = "1";
  std::string block = "1";
  std::string shared = "0";
  double timeout = 60;
  std::uint64_t seed = 1;
  Strings arguments;
  Strings variables;
  Strings saved;
  Strings printed;
  Strings command_line;  // All of it, to be run again under supervision.
};

// These print the device's name, and what a simulator has counted, and leave that for the test of
// which this process is a step. The name comes first, since a kernel may take the process down.
void report_device(const Device& device, FILE* stream) {
  // No kernel can crash a simulator that is right.
  if (device.traits().is_simulated) own_up_to_crashes(device.traits().name);
  leave_notes({.execution = {device.traits().name, device.traits().is_simulated}});
  fmt::print(stream, "device: {}\n", device.traits().name);
}

void report_counts(const Device& device, FILE* stream) {
  leave_notes({.metrics = device.counts()});
  for (const auto& [metric, count] : device.counts()) {
    if (!mentions(metric, ".")) fmt::print(stream, "{}: {:.0f}\n", metric, count);
  }
}

// The file for each label of --save. Throws Error for a label, there or in --print, that the call lacks.
std::map<std::string, std::string> files_to_save(const ExecOptions& options, const Call& call) {
  std::map<std::string, std::string> files;
  Strings named = options.printed;
  for (const std::string& text : options.saved) {
    const auto parts = Regex("^([^=]+)=(.+)$").groups(text);
    if (!parts) throw Error("--save takes LABEL=FILE, as in arg1=out.npy, and not '{}'", text);
    files[named.emplace_back(parts->at(1))] = parts->at(2);
  }
  for (const std::string& label : named) {
    if (!contains(call.labels(), label))
      throw Error("'{}' is no buffer or variable of this launch, which has: {}", label,
                  join(call.labels(), ", "));
  }
  return files;
}

// What the kernel printed comes out even if it then fails.
Call::Arrays perform_and_print(const Call& call, Device& device, const fs::path& module) {
  try {
    Call::Arrays arrays = call.perform(device, ModuleInterface::of(read_bytes(module))).second;
    fmt::print("{}", printable(indent(device.printed(), 0)));
    return arrays;
  } catch (const KernelFault&) {
    fmt::print("{}", printable(indent(device.printed(), 0)));
    throw;
  }
}

// Reports from the process that the kernel may take down. A mistake in the call comes before any of the
// device's.
int execute_here(const ExecOptions& options, const Launch& shape) {
  const Call call = Call::parse(shape, options.arguments, options.variables, {options.seed});
  const std::map<std::string, std::string> files = files_to_save(options, call);
  protect_input(options.module);
  const auto device = open_device_or_simulator(options.module, options.device);
  report_device(*device, stderr);
  const Call::Arrays arrays = perform_and_print(call, *device, options.module);
  leave_notes({.execution = {.checks_run = 1, .checks_in_all = 1}});
  report_counts(*device, stderr);
  for (const auto& [label, array] : arrays) {
    if (files.contains(label)) write_array(files.at(label), array);
    if (options.printed.empty() ? !files.contains(label) : contains(options.printed, label))
      fmt::print("{}:{}\n", label, array.text());
  }
  return kExitOk;
}

int list_kernels(const ExecOptions& options) {
  if (!options.arguments.empty() || !options.variables.empty())
    throw Error("name the kernel with --kernel: 'exec MODULE' alone lists them");
  format_of(options.module);
  const ModuleInterface module = ModuleInterface::of(read_bytes(options.module));
  fmt::print("{}{}", module.kernels.empty() ? "The module has no kernel.\n" : "", module.text());
  return kExitOk;
}

int supervise_self(const ExecOptions& options) {
  Command child{.arguments = Strings{installation::executable()} + options.command_line,
                .limits = {.seconds = options.timeout},
                .streams = Streams::kShowBoth,
                .waits_for_cpu = true};
  child.environment["ASSAY_SUPERVISED"] = "1";
  const Completion done = run(child);
  if (done.ending == Ending::kExited && done.status <= kExitUsage) return done.status;
  if (done.was_killed_by_another())
    throw Error("{} was killed from outside, perhaps for lack of memory", options.kernel);
  throw KernelFault(fmt::format("{}: {}", options.kernel, describe_ending(done, child.limits)));
}

int execute_kernel(const ExecOptions& options) {
  if (options.kernel.empty()) return list_kernels(options);
  const auto shared_bytes = parse_number<std::size_t>(options.shared);
  if (!shared_bytes) throw Error("--shared takes a number of bytes, and not '{}'", printable(options.shared));
  const Launch launch{.kernel = options.kernel,
                      .grid = Extent::parse("--grid", options.grid, INT32_MAX),
                      .block = Extent::parse("--block", options.block, 1 << 16),
                      .shared_bytes = *shared_bytes};
  if (installation::setting("ASSAY_SUPERVISED").empty()) return supervise_self(options);
  try {
    return execute_here(options, launch);
  } catch (const DeviceUnavailable& absence) {
    leave_notes({.unsupported = absence.what()});
    throw;
  } catch (const NoSuchKernel& mistake) {
    throw Error("{}", mistake.what());
  }
}

struct VerifyOptions {
  std::string family;
  std::string module;
  std::string device;
  bool hardware_only = false;
};

int verify_module(const VerifyOptions& options) {
  const Family& family = family_named(options.family);
  if (const std::string kept = installation::setting(kKeepModuleVariable); !kept.empty()) {
    write_scratch(kept, read_bytes(options.module));
    leave_notes({.execution = {.shortfall = "kept in a bundle"}});
    return kExitOk;
  }
  try {
    const auto open = options.hardware_only ? open_device : open_device_or_simulator;
    const auto device = with_sycl_entries(open(options.module, options.device), options.module);
    report_device(*device, stdout);
    const Execution execution = verify_family(family, *device);
    leave_notes({.execution = execution});
    if (!execution.shortfall.empty()) throw DeviceUnavailable(execution.shortfall);
    report_counts(*device, stdout);
    fmt::print("{}: right\n", family.name);
  } catch (const DeviceUnavailable& absence) {
    leave_notes({.execution = {.shortfall = absence.what()}});
    if (installation::setting(kNotesVariable).empty()) throw;
  }
  return kExitOk;
}

}  // namespace

void define_exec(Grammar& grammar) {
  auto [exec, call] = grammar.command("exec", "Run one kernel of a module, or list them", execute_kernel);
  exec.add_option("MODULE", call.module, module_formats())->required();
  exec.add_option(
      "ARG", call.arguments,
      "A scalar u32:7; a buffer buf:f32:1,2.5, out:i64:N (poisoned), zero:u8:N, "
      "rand:f16:N[:LOW..HIGH], npy:FILE or raw:f32:FILE; or a struct of those, struct:u32:7/f64:2.5");
  exec.add_option("--kernel", call.kernel, "Its symbol or its name in C++ (default: list the kernels)");
  exec.add_option("--var", call.variables,
                  "Set a device variable and print it; with a type alone, only print it")
      ->allow_extra_args(false)
      ->type_name("NAME=ARG");
  exec.add_option("--seed", call.seed, "Of the random buffers")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  exec.add_option("--save", call.saved,
                  "Write a buffer or a variable to a .npy or raw file, and do not print it")
      ->allow_extra_args(false)
      ->type_name("LABEL=FILE");
  exec.add_option("--print", call.printed, "Print only these, as in arg1,arg2")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("LABEL,...");
  add_device(exec, call.device);
  exec.add_option("--grid", call.grid, "Blocks in the grid")->type_name("X[,Y[,Z]]");
  exec.add_option("--block", call.block, "Threads in a block")->type_name("X[,Y[,Z]]");
  exec.add_option("--shared", call.shared, "Dynamic shared memory for each block")->type_name("BYTES");
  exec.add_option("--timeout", call.timeout, "Seconds")->check(number_from(1e-3, 1e9))->capture_default_str();
  call.command_line = grammar.words();
}

void define_verify(Grammar& grammar) {
  auto [verify, check] =
      grammar.command("verify", "Check the values that a kernel family's module computes", verify_module);
  verify.add_option("FAMILY", check.family)->required();
  verify.add_option("MODULE", check.module)->required();
  add_device(verify, check.device);
  verify.add_flag("--hardware", check.hardware_only, "Never fall back on the simulator");
}

}  // namespace assay
