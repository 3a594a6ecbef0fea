// Bound: none, since all is in integers, which wrap.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"
#include "testing/kit/inputs.h"

namespace scan {
namespace {

using namespace assay;
using std::size_t;
using std::uint32_t;

template <typename T>
Workload prefix_sums(Device& device, int length, int share) {
  Random random(length);
  std::vector<T> values = random_integers<T>(random, length);
  const Buffer in(device, values);
  const size_t groups = divide_up(length, share);
  const auto totals = Buffer<T>::poisoned(device, groups);
  const auto out = Buffer<T>::poisoned(device, length);
  const size_t items = group_size(device, kItems);
  std::inclusive_scan(values.begin(), values.end(), values.begin());
  return {
      launching(
          device,
          {{fmt::format("scan_totals_u{}", 8 * sizeof(T)), groups, items, {in, length, share, totals}},
           {fmt::format("scan_sums_u{}", 8 * sizeof(T)), groups, items, {in, length, share, totals, out}}},
          {in, totals}),
      [out, wanted = std::move(values)] { expect_all_equal("sum", out.read(), wanted); }};
}

// The output has room for just what is kept, so that one element more is out of bounds.
Workload compaction(Device& device, int length, int share, uint32_t limit) {
  Random random(limit);
  std::vector<uint32_t> values = random_integers<uint32_t>(random, length);
  values[length / 2] = limit;
  values.back() = limit - 1;
  const Buffer in(device, values);
  std::erase_if(values, [&](uint32_t value) { return value >= limit; });
  const size_t groups = divide_up(length, share);
  const auto counts = Buffer<uint32_t>::poisoned(device, groups);
  const auto out = Buffer<uint32_t>::poisoned(device, values.size());
  const size_t items = group_size(device, kItems);
  return {launching(device,
                    {{"scan_count_kept", groups, items, {in, length, share, limit, counts}},
                     {"scan_compact", groups, items, {in, length, share, limit, counts, out}}},
                    {in, counts}),
          [out, wanted = std::move(values)] { expect_all_equal("kept", out.read(), wanted); }};
}

Checks checks(Device& device) {
  // A share has a whole step and a part of one, and the last of three is short.
  constexpr int kShare = (kItems * kRun) + 77;
  Checks all;
  for (const int length : {1, (2 * kShare) + 130}) {
    all.push_back({fmt::format("scan_sums_u32 of {}", length),
                   [=, &device] { return prefix_sums<uint32_t>(device, length, kShare); }});
    all.push_back({fmt::format("scan_sums_u64 of {}", length),
                   [=, &device] { return prefix_sums<std::uint64_t>(device, length, kShare); }});
  }
  // Hardly any, half, and all but one.
  for (const uint32_t limit : {1U << 25, 1U << 31, ~0U}) {
    all.push_back({fmt::format("scan_compact below {:#x}", limit),
                   [=, &device] { return compaction(device, (5 * kItems) + 9, (2 * kItems) + 1, limit); }});
  }
  return all;
}

Contests contests(Device& device) {
  const int length = is_large(device) ? 1 << 26 : 1 << 20;
  const int share = length / (8 * device.traits().compute_units);
  const auto contest = [=](Workload workload) {
    return Contest{Unit::kBytes, 4.0 * length, {{"", std::move(workload)}}};
  };
  return {{"prefix_sums", [=, &device] { return contest(prefix_sums<uint32_t>(device, length, share)); }},
          {"compaction", [=, &device] { return contest(compaction(device, length, share, 1U << 28)); }}};
}

std::vector<std::string> kernels() {
  return {"scan_totals_u32", "scan_sums_u32",   "scan_totals_u64",
          "scan_sums_u64",   "scan_count_kept", "scan_compact"};
}

const bool kRegistered = register_family({"scan", kernels, checks, contests});

}  // namespace
}  // namespace scan
