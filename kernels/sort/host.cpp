// Bound: none. The order must be that of the standard library's stable sort.

#include <algorithm>
#include <numeric>

#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"
#include "testing/kit/inputs.h"
#include "testing/kit/peer_library.h"

namespace sort {
namespace {

using namespace assay;
using std::size_t;
using std::uint16_t;
using std::uint32_t;

using Keys = std::vector<uint32_t>;

// By the bits of the keys from `first_bit` up to `end_bit`. The values are the keys' first places.
struct Sorting {
  int share;
  int first_bit = 0, end_bit = 32;
  bool has_values = false;
};

// The passes leave their input as it is, so that they can be repeated.
struct Passes {
  std::vector<Launch> launches;
  std::vector<RawBuffer> buffers;
  Buffer<uint32_t> keys;
  Buffer<uint16_t> values;
};

Passes passes_for(Device& device, const Keys& keys, const Sorting& sorting) {
  const int length = static_cast<int>(keys.size());
  const size_t groups = divide_up(length, sorting.share);
  const size_t items = group_size(device, kItems);
  std::vector<uint16_t> places(sorting.has_values ? length : 1);
  std::iota(places.begin(), places.end(), 0);
  const auto histograms = Buffer<int>::poisoned(device, groups * kDigits);
  const auto spare = [&] {
    return std::pair{Buffer<uint32_t>::poisoned(device, length),
                     Buffer<uint16_t>::poisoned(device, places.size())};
  };
  auto target = spare();
  auto next_target = spare();
  Passes passes{.keys = {device, keys}, .values = {device, places}};
  passes.buffers = {histograms,    passes.keys,       passes.values,     target.first,
                    target.second, next_target.first, next_target.second};
  for (int bit = sorting.first_bit; bit < sorting.end_bit; bit += kMostDigitBits) {
    std::vector<Argument> arguments{
        passes.keys, length, sorting.share, bit, std::min(kMostDigitBits, sorting.end_bit - bit), histograms};
    passes.launches.push_back({"sort_histogram", groups, items, arguments});
    arguments.push_back(target.first);
    if (sorting.has_values) arguments.insert(arguments.end(), {passes.values, target.second});
    passes.launches.push_back({sorting.has_values ? "sort_pairs" : "sort_keys", groups, items, arguments});
    std::tie(passes.keys, passes.values) = target;
    std::swap(target, next_target);
  }
  return passes;
}

Workload prepare(Device& device, const Keys& keys, const Sorting& sorting) {
  const Passes passes = passes_for(device, keys, sorting);
  return {launching(device, passes.launches, passes.buffers), [=] {
            std::vector<uint16_t> order(keys.size());
            std::iota(order.begin(), order.end(), 0);
            std::ranges::stable_sort(order, {}, [&](uint16_t place) {
              return keys[place] << (32 - sorting.end_bit) >> (32 - sorting.end_bit + sorting.first_bit);
            });
            Keys wanted;
            for (const uint16_t place : order) wanted.push_back(keys[place]);
            expect_all_equal("key", passes.keys.read(), wanted);
            if (sorting.has_values) expect_all_equal("value", passes.values.read(), order);
          }};
}

Checks checks(Device& device) {
  const auto keys = [](size_t count, uint32_t mask) {
    Random random(count);
    Keys made = random_integers<uint32_t>(random, count);
    for (uint32_t& key : made) key &= mask;
    return made;
  };
  // The pairs have few digits, so that lanes are alike and a sort that is not stable shows.
  return {
      {"sort_keys", [=, &device] { return prepare(device, keys((2 * kItems) + 41, ~0U), {kItems + 70}); }},
      {"sort_pairs", [=, &device] {
         return prepare(device, keys((3 * kItems) + 5, 0xFFFF9217), {kItems + 9, 2, 13, true});
       }}};
}

// It takes no second sort to see that keys are in order, and that their sum and that of their squares are the
// same.
void expect_sorted(const Keys& got, const Keys& given) {
  const auto fingerprint = [](const Keys& keys) {
    std::uint64_t sum = 0;
    for (const std::uint64_t key : keys) sum += (key * key) + key;
    return static_cast<std::int64_t>(sum);
  };
  expect_equal("keys in order", 0, std::ranges::is_sorted_until(got) - got.begin(), std::ssize(given));
  expect_equal("fingerprint", 0, fingerprint(got), fingerprint(given));
}

// Highway's sort has one thread, so on the cpu there is an array for each. It sorts in place, and the copy
// that it is given is not timed.
Workload by_highway(Device& device, const Library& library, const std::vector<Keys>& arrays) {
  struct Ascending {};
  auto* vqsort =
      library.function<void(uint32_t*, size_t, Ascending)>("_ZN3hwy6VQSortEPjmNS_13SortAscendingE");
  const auto copies = std::make_shared<std::vector<Keys>>();
  return {[=, &device] {
            *copies = arrays;
            return device.time([&] {
#pragma omp parallel for num_threads(arrays.size())
              for (Keys& keys : *copies) vqsort(keys.data(), keys.size(), {});
            });
          },
          [=] {
            for (size_t array = 0; array < arrays.size(); ++array)
              expect_sorted((*copies)[array], arrays[array]);
          }};
}

Contest contest(Device& device) {
  const DeviceTraits& traits = device.traits();
  // With a power of two, the places of all the digits would compete for the same few sets of a cache.
  const int length = traits.one_item_groups ? 500'000 : is_large(device) ? 16'000'000 : 30'000;
  Random random(length);
  std::vector<Keys> arrays(traits.one_item_groups ? traits.compute_units : 1);
  std::vector<Passes> sorts;
  for (Keys& keys : arrays) {
    keys = random_integers<uint32_t>(random, length);
    sorts.push_back(
        passes_for(device, keys, {static_cast<int>(divide_up(length, 2UL * traits.compute_units))}));
  }
  const Workload radix{[=, &device] {
                         double seconds = 0;
                         for (const Passes& passes : sorts)
                           seconds += launching(device, passes.launches, {})();
                         return seconds;
                       },
                       [=] {
                         for (size_t array = 0; array < arrays.size(); ++array)
                           expect_sorted(sorts[array].keys.read(), arrays[array]);
                       }};
  Contest result{Unit::kBytes, 4.0 * length * static_cast<double>(arrays.size()), {{"", radix}}};
  if (const auto library = peer_library(device, "libhwy_contrib.so.1"))
    result.entrants.push_back({"Highway", by_highway(device, *library, arrays)});
  return result;
}

Contests contests(Device& device) {
  return {{"radix_sort", [&] { return contest(device); }}};
}

std::vector<std::string> kernels() { return {"sort_histogram", "sort_keys", "sort_pairs"}; }

const bool kRegistered = register_family({"sort", kernels, checks, contests, "highway"});

}  // namespace
}  // namespace sort
