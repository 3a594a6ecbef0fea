#pragma once

#include <fmt/format.h>

#include <bit>

#include "base/text.h"
#include "device/device.h"
#include "sim/core/machine.h"

namespace assay {

// What makes a device of any executor in harness/sim: its memory, its counts and its errors.
class Simulator : public Device {
 public:
  void* allocate(std::size_t bytes) override;
  void release(void* handle) override { machine_.global.release(std::bit_cast<sim::Bits>(handle)); }
  void write(Memory to, const void* from) override;
  void read(void* to, Memory from) override;
  std::string poison_in(void* handle) override;
  std::string read_variable(const std::string& symbol) override { return contents_of(variable(symbol)); }
  void write_variable(const std::string& symbol, std::string_view bytes) override;
  std::string printed() const override { return machine_.printed; }

 protected:
  // Of the user's words after the device's name, `settings` are those that any simulator takes: "reverse",
  // "long-turns", and numbers, of which the last is the limit on steps.
  Simulator(DeviceTraits traits, sim::Wording wording, const Strings& settings);

  // Throws Error if there is none.
  virtual sim::Place variable(const std::string& symbol) = 0;

  // Runs it on `machine_`. Throws the executor's errors, NoSuchKernel, or Error if the call does not fit.
  virtual void simulate(const Launch& launch) = 0;

  // The executor knows no devices, and the rest of the harness no executor.
  template <typename Work>
  auto translating_errors(const std::string& subject, Work work) const {
    try {
      return work();
    } catch (const sim::Fault& fault) {
      throw KernelFault(fmt::format("{}: {}", subject, printable(fault.message)));
    } catch (const sim::Unsupported& lack) {
      throw UnsupportedModule(fmt::format("unsupported by {}: {}", traits_.name, printable(lack.message)));
    }
  }

  sim::Machine machine_;

 private:
  double execute(const Launch& launch) final;
  std::string contents_of(const sim::Place& place) const;
};

}  // namespace assay
