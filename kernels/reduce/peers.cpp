#include "peers.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "base/installation.h"
#include "base/statistics.h"
#include "device/library.h"
#include "testing/kit/expect.h"

namespace reduce {
namespace {

using Words = std::span<const std::uint64_t>;
using Line = std::uint64_t __attribute__((vector_size(64)));
using HalfLine = std::uint64_t __attribute__((vector_size(32)));

// Reads so many equal parts side by side, since a core's prefetcher runs ahead of each, and may ask for the
// lines so far ahead as well. `Vector` is what is read of a line at once.
template <typename Vector, std::size_t kStreams, std::size_t kAhead>
[[gnu::always_inline]] inline std::uint64_t add_up(Words words) {
  constexpr std::size_t kLineBytes = sizeof(Line);
  constexpr std::size_t kInLine = kLineBytes / sizeof(Vector);
  const auto* vectors = reinterpret_cast<const Vector*>(words.data());
  const std::size_t part = words.size_bytes() / sizeof(Vector) / kStreams;
  std::array<Vector, kStreams> sums{};
  for (std::size_t at = 0; at < part; at += kInLine) {
#pragma GCC unroll 8
    for (std::size_t stream = 0; stream < kStreams; ++stream) {
      const Vector* line = vectors + (stream * part) + at;
      if (kAhead > 0) __builtin_prefetch(line + (kAhead * kInLine));
      for (std::size_t i = 0; i < kInLine; ++i) sums[stream] += line[i];
    }
  }
  const auto lanes = std::bit_cast<std::array<std::uint64_t, sizeof sums / 8>>(sums);
  return std::accumulate(lanes.begin(), lanes.end(), std::uint64_t{0});
}

constexpr int kLoops = 9;

__attribute__((target_clones("avx512f", "avx2", "default"))) std::uint64_t add_up_by(int loop, Words words) {
  switch (loop) {
    case 0:
      return add_up<HalfLine, 1, 0>(words);
    case 1:
      return add_up<HalfLine, 2, 0>(words);
    case 2:
      return add_up<HalfLine, 4, 0>(words);
    case 3:
      return add_up<HalfLine, 8, 0>(words);
    case 4:
      return add_up<HalfLine, 1, 32>(words);
    case 5:
      return add_up<HalfLine, 4, 16>(words);
    case 6:
      return add_up<HalfLine, 8, 8>(words);
    case 7:
      return add_up<Line, 1, 0>(words);
    default:
      return add_up<Line, 4, 0>(words);
  }
}

std::uint64_t add_up_in_parallel(int loop, Words words, int threads) {
  constexpr std::size_t kChunk = 1 << 19;
  std::uint64_t sum = 0;
#pragma omp parallel for schedule(guided) num_threads(threads) reduction(+ : sum)
  for (std::size_t first = 0; first < words.size(); first += kChunk)
    sum += add_up_by(loop, words.subspan(first, kChunk));
  return sum;
}

int fastest_loop(assay::Device& device, Words words) {
  constexpr int kTries = 5;
  std::vector<assay::Samples> seconds(kLoops);
  for (int turn = 0; turn < kTries * kLoops; ++turn) {
    seconds[turn % kLoops].push_back(
        device.time([&] { add_up_in_parallel(turn % kLoops, words, device.traits().compute_units); }));
  }
  return static_cast<int>(std::ranges::min_element(seconds, {}, assay::median) - seconds.begin());
}

}  // namespace

assay::Workload read_bandwidth(assay::Device& device, const assay::RawBuffer& data, std::size_t bytes) {
  const Words words(static_cast<const std::uint64_t*>(data.address()), bytes / sizeof(std::uint64_t));
  const auto sum = std::make_shared<std::uint64_t>();
  return {
      [words, sum, data, &device] {
        static const int loop = fastest_loop(device, words);
        return device.time([&] { *sum = add_up_in_parallel(loop, words, device.traits().compute_units); });
      },
      [=] {
        assay::expect_equal(
            "sum", 0, static_cast<std::int64_t>(*sum),
            static_cast<std::int64_t>(std::accumulate(words.begin(), words.end(), std::uint64_t{0})));
      }};
}

std::optional<std::function<void()>> plan_cub(bool is_max, const assay::RawBuffer& data, std::size_t length,
                                              const assay::RawBuffer& result) {
  const std::string file = assay::installation::setting("ASSAY_CUB_PEER");
  if (file.empty()) return std::nullopt;
  const assay::Library library({file});
  if (!library) return std::nullopt;
  auto* reduce = library.function<void(bool, const void*, int, void*)>("assay_cub_reduce");
  return [=] { reduce(is_max, data.address(), static_cast<int>(length), result.address()); };
}

}  // namespace reduce
