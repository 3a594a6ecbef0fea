#include "testing/matrix/cuda_occupancy.h"

namespace assay {
namespace {

// From the table of compute capabilities in the CUDA C++ Programming Guide.
struct Multiprocessor {
  std::string_view capabilities;
  int warps, blocks, shared_kibibytes;
};

constexpr Multiprocessor kMultiprocessors[]{
    {"50 53 60 62", 64, 32, 64}, {"52 61 70 72", 64, 32, 96}, {"75", 32, 16, 64},
    {"80", 64, 32, 164},         {"86", 48, 16, 100},         {"87", 48, 16, 164},
    {"89 120 121", 48, 24, 100}, {"90 100 103", 64, 32, 228}, {"101 110", 48, 24, 228}};

int rounded_up(int value, int unit) { return (value + unit - 1) / unit * unit; }

}  // namespace

std::optional<int> cuda_occupancy(const std::string& processor, const Metrics& kernel,
                                  std::size_t required_threads, std::size_t most_threads) {
  constexpr int kWarp = 32, kRegisters = 64 << 10, kRegisterUnit = 256, kLargestBlock = 1024;
  static const Regex number(R"(^sm_(\d+))");
  const std::string capability = number.capture(processor);
  const auto* own = std::ranges::find_if(kMultiprocessors, [&](const Multiprocessor& known) {
    return contains(split(known.capabilities, ' '), capability);
  });
  if (own == std::end(kMultiprocessors) || !kernel.contains("registers")) return std::nullopt;
  // A warp's registers all lie in one partition. From sm_80 on, the system takes 1 KiB of every block.
  const int partitions = capability == "60" ? 2 : 4;
  const int warp_registers =
      rounded_up(std::max(static_cast<int>(kernel.at("registers")), 1) * kWarp, kRegisterUnit);
  const int warps = std::min(own->warps, kRegisters / partitions / warp_registers * partitions);
  const int declared = static_cast<int>(kernel.at("shared_memory"));
  const int shared =
      std::stoi(capability) >= 80 ? rounded_up(declared + 1024, 128) : rounded_up(declared, 256);
  const int blocks = std::min(own->blocks, (own->shared_kibibytes << 10) / std::max(shared, 1));
  const int widest = rounded_up(static_cast<int>(std::min<std::size_t>(
                                    required_threads > 0 ? required_threads : most_threads, kLargestBlock)),
                                kWarp) /
                     kWarp;
  int best = 0;
  for (int width = required_threads > 0 ? widest : 1; width <= widest; ++width)
    best = std::max(best, std::min(blocks, warps / width) * width);
  return best;
}

}  // namespace assay
