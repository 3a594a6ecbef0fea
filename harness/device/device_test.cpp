// A made-up format and two made-up devices, which nothing but this file names.

#include "device/device.h"

#include <gmock/gmock.h>

#include <cstring>
#include <set>

#include "base/error.h"
#include "device/call.h"
#include "device/registry.h"

namespace assay {
namespace {

class Abacus final : public Device {
 public:
  Abacus(const fs::path& /*module*/, const std::string& which) {
    traits_ = {.name = "abacus " + which, .most_dynamic_shared_bytes = 8};
  }

  void* allocate(std::size_t bytes) override { return operator new(bytes); }
  void release(void* handle) override { operator delete(handle); }
  void write(Memory to, const void* from) override { std::memcpy(to.address(), from, to.bytes); }
  void read(void* to, Memory from) override { std::memcpy(to, from.address(), from.bytes); }

  std::function<void(const Launch&)> kernel = [](const Launch&) {};

 private:
  double execute(const Launch& launch) override { return kernel(launch), 1; }
};

std::unique_ptr<Device> lack_abacus(const fs::path& /*module*/, const std::string& /*which*/) {
  throw DeviceUnavailable("no abacus");
}

constexpr ModuleFormat kBeads{"beads", [](auto bytes) { return bytes.starts_with("beads"); }};
const bool kHasAbacusSim = register_device({"a-sim", "", {&kBeads}, open_as<Abacus>, DeviceKind::kSimulator});
const bool kHasAbacus = register_device({"abacus", "N", {&kBeads}, lack_abacus});

TEST(DeviceRegistry, ASimulatorStandsInOnlyIfNoDeviceWasChosen) {
  const TemporaryFolder folder;
  const fs::path module = folder.path() / "module";
  write_scratch(module, "beads, which the text .version 8 does not make PTX");
  EXPECT_THROW(open_device(module, ""), DeviceUnavailable);
  EXPECT_THROW(open_device_or_simulator(module, "abacus"), DeviceUnavailable);
  EXPECT_EQ(open_device_or_simulator(module, "")->traits().name, "abacus ");
  EXPECT_EQ(open_device(module, "a-sim:x:1")->traits().name, "abacus x:1");
  EXPECT_THROW(open_device(module, "ptx-sim"), Error);
}

TEST(DeviceRegistry, AnswersForEveryKind) {
  EXPECT_EQ(device_choices(&kBeads), "a-sim or abacus[:N]");
  EXPECT_THAT(device_choices(), ::testing::HasSubstr("cpu[:THREADS], "));
  EXPECT_THAT(module_formats(), ::testing::HasSubstr("beads"));
}

TEST(Device, RefusesALaunchThatItCannotHonour) {
  Abacus device("", "");
  EXPECT_EQ(device.launch({.shared_bytes = 8}), 1);
  EXPECT_THROW(device.launch({.shared_bytes = 9}), Error);
  EXPECT_THROW(device.launch({.offset = 1}), Error);
}

TEST(Buffer, ItsGuardShowsAWritePastItsEnd) {
  Abacus device("", "");
  const Buffer<int> buffer(device, {1, 2});
  static_cast<int*>(buffer.address())[1] = 3;
  EXPECT_EQ(buffer.read(), (std::vector{1, 3}));
  static_cast<int*>(buffer.address())[2] = 4;
  EXPECT_THROW(buffer.read(), KernelFault);
}

TEST(Buffer, ALaunchChecksBothGuardsOfEveryBufferThatItIsGiven) {
  Abacus device("", "");
  for (const int index : {-1, 2}) {
    const auto scratch = Buffer<int>::poisoned(device, 2);
    const Buffer<int> other(device, {1, 2});
    EXPECT_NO_THROW(device.launch({.arguments = {other, scratch}}));
    static_cast<int*>(scratch.address())[index] = static_cast<int*>(other.address())[index];
    EXPECT_THROW(device.launch({.arguments = {other, scratch}}), KernelFault);
    EXPECT_THROW(device.launch({.arguments = {Argument::struct_of({1, scratch})}}), KernelFault);
  }
}

TEST(Call, GivesScalarsStructsAndBuffers) {
  struct Passed {
    std::uint8_t small;
    double* out;
    float scale[2];
  };
  Abacus device("", "");
  device.kernel = [](const Launch& launch) {
    EXPECT_EQ(launch.arguments.at(0).bytes, "\xFE\xFF");
    ASSERT_EQ(launch.arguments.at(2).bytes.size(), sizeof(Passed));
    Passed passed{};
    std::memcpy(&passed, launch.arguments[2].bytes.data(), sizeof passed);
    *passed.out = static_cast<double>(passed.scale[1]) * passed.small;
  };
  const Call call =
      Call::parse({}, {"i16:-2", "buf:f32:0x3F800000,0.1", "struct:u8:7/out:f64:1/f32:1,2.5"}, {}, {});
  const auto [before, after] = call.perform(device, {});
  EXPECT_EQ(call.labels(), (Strings{"arg1", "arg2.1"}));
  EXPECT_EQ(before.at(0).second.text() + before.at(1).second.text(), " 1 0.1 nan");
  EXPECT_EQ(after.at(1).first + after.at(1).second.text(), "arg2.1 17.5");
}

TEST(TextArgument, RefusesWhatIsMalformed) {
  for (const char* text : {"u8:0x100", "i8:128", "i8:-129", "u8:1,2", "pad:4", "out:u8:0", "out:u8:1:0..1",
                           "struct:", "struct:u8:1/", "struct:struct:u8:1", "rand:u8:4:9..3",
                           "rand:i8:4:1..-1", "rand:u8:4:5", "rand:f32:4:0..inf"})
    EXPECT_THROW(TextArgument::parse(text, "", {}), Error) << text;
}

TEST(TextArgument, ARandomBufferCoversItsRangeAndNoMore) {
  const auto values_of = [](const char* text) {
    const Strings words = split(TextArgument::parse(text, "", {}).contents.text(), ' ');
    return std::set(words.begin(), words.end());
  };
  EXPECT_THAT(values_of("rand:i16:200:-2..1"), ::testing::UnorderedElementsAre("-2", "-1", "0", "1"));
  EXPECT_THAT(values_of("rand:bf16:200:256..260"), ::testing::UnorderedElementsAre("256", "258", "260"));
  EXPECT_EQ(values_of("rand:i8:9000").size(), 256U);
  EXPECT_EQ(values_of("rand:u64:50").size(), 50U);
}

}  // namespace
}  // namespace assay
