#include "device/device.h"

#include <array>

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "device/buffer.h"

namespace assay {

double Device::launch(const Launch& launch) {
  if (launch.offset != 0 && !traits_.has_offsets)
    throw Error("{} has no launches with an offset", traits_.name);
  if (launch.shared_bytes > traits_.most_dynamic_shared_bytes) {
    throw Error("{} gives a block {} bytes of dynamic shared memory, not {}", traits_.name,
                traits_.most_dynamic_shared_bytes, launch.shared_bytes);
  }
  const double seconds = execute(launch);
  check_guards(launch.arguments);
  return seconds;
}

void Device::check_guards(const std::vector<Argument>& arguments) const {
  for (const Argument& argument : arguments) {
    check_guards(argument.fields);
    if (argument.kind != Argument::Kind::kMemory) continue;
    std::array<char, sizeof(void*)> handle{};
    argument.bytes.copy(handle.data(), handle.size());
    const auto buffer = buffers_.find(std::bit_cast<void*>(handle));
    if (buffer != buffers_.end()) buffer->second->check_guards();
  }
}

void fail_for_lack_of_variable(const std::string& name) {
  throw Error("the module has no variable {}", name);
}

std::string Device::read_variable(const std::string& /*symbol*/) {
  throw Error("{} cannot reach a module's variables", traits_.name);
}

void Device::write_variable(const std::string& symbol, std::string_view /*bytes*/) { read_variable(symbol); }

double Device::time(const std::function<void()>& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds();
}

void check_arguments(const Launch& launch, const std::vector<std::size_t>& parameter_sizes) {
  if (parameter_sizes.size() != launch.arguments.size())
    throw Error("{} takes {}, not {}", launch.kernel, counted(parameter_sizes.size(), "argument"),
                launch.arguments.size());
  for (std::size_t index = 0; index < parameter_sizes.size(); ++index) {
    if (const std::size_t size = launch.arguments[index].bytes.size(); size != parameter_sizes[index])
      throw Error("argument {} of {} has {}, not {}", index, launch.kernel,
                  counted(parameter_sizes[index], "byte"), size);
  }
}

}  // namespace assay
