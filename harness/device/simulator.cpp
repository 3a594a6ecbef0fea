#include "device/simulator.h"

#include "base/error.h"
#include "device/buffer.h"

namespace assay {

constexpr std::uint64_t kDefaultStepLimit = 200'000'000;

Simulator::Simulator(DeviceTraits traits, sim::Wording wording, const Strings& settings)
    : machine_{wording, kDefaultStepLimit} {
  for (const std::string& word : settings) {
    if (word == "reverse") {
      machine_.is_reversed = true;
    } else if (word == "long-turns") {
      machine_.longest_turn = 1 << 20;
    } else {
      machine_.step_limit = parse_number<std::uint64_t>(word).value_or(0);
      if (machine_.step_limit == 0) throw Error("'{}' is not a number of steps", word);
    }
  }
  traits_ = std::move(traits);
  traits_.is_simulated = true;
}

// The alignment leaves room before a buffer for the message about a negative index.
void* Simulator::allocate(std::size_t bytes) {
  sim::Bytes unwritten;
  unwritten.resize(bytes, 0xFF);
  return std::bit_cast<void*>(machine_.global.add("a buffer", Memory::kAlignment, std::move(unwritten)));
}

// With no guards, a buffer is always copied whole.
void Simulator::write(Memory to, const void* from) {
  sim::Bytes& bytes = machine_.global.region_at(std::bit_cast<sim::Bits>(to.handle)).bytes;
  std::copy_n(static_cast<const std::uint8_t*>(from), bytes.size(), bytes.bits.data());
  std::fill_n(bytes.poison.data(), bytes.size(), std::uint8_t{0});
}

void Simulator::write_variable(const std::string& symbol, std::string_view bytes) {
  const sim::Place place = variable(symbol);
  bytes.copy(reinterpret_cast<char*>(place.bits), place.size);
  std::fill_n(place.poison, place.size, 0);
}

void Simulator::read(void* to, Memory from) {
  sim::Bytes& bytes = machine_.global.region_at(std::bit_cast<sim::Bits>(from.handle)).bytes;
  contents_of(bytes.at(0, bytes.size())).copy(static_cast<char*>(to), bytes.size());
}

std::string Simulator::poison_in(void* handle) {
  const sim::Bytes& bytes = machine_.global.region_at(std::bit_cast<sim::Bits>(handle)).bytes;
  return machine_.last_poison_store ? std::string(bytes.poison.begin(), bytes.poison.end()) : "";
}

// Padding may be poison, so reading it is no fault.
std::string Simulator::contents_of(const sim::Place& place) const {
  std::string contents(reinterpret_cast<const char*>(place.bits), place.size);
  if (!machine_.last_poison_store) return contents;
  const std::string pattern = poison_bytes(2);
  std::size_t poisoned = 0;
  for (std::size_t at = 0; at < place.size; ++at) {
    if (place.poison[at] == 0) continue;
    contents[at] =
        static_cast<char>((contents[at] & ~place.poison[at]) | (pattern[at % 2] & place.poison[at]));
    ++poisoned;
  }
  if (poisoned > 0) {
    fmt::print(stderr, "{}: {} of a buffer are poison, which {} stored last\n", traits_.name,
               counted(poisoned, "byte"), machine_.wording.site(*machine_.last_poison_store));
  }
  return contents;
}

double Simulator::execute(const Launch& launch) {
  machine_.counts = {};
  const double seconds = time([&] { translating_errors(launch.kernel, [&] { simulate(launch); }); });
  for (const auto& [metric, count] : {std::pair{"executed_instructions", machine_.counts.instructions},
                                      {"global_accesses", machine_.counts.global_accesses},
                                      {"shared_accesses", machine_.counts.shared_accesses}}) {
    counts_[metric] += static_cast<double>(count);
    counts_[fmt::format("{}.{}", metric, launch.kernel)] += static_cast<double>(count);
  }
  return seconds;
}

}  // namespace assay
