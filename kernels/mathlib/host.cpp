// Bounds, from the OpenCL C specification's table of ulp values (full profile): frexp, fract, modf
// and remquo are exact, and sincos is within 4 ulp. remquo's quotient has its sign and its lowest
// seven bits.

#include <fmt/format.h>

#include <cmath>

#include "base/random.h"
#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"

namespace mathlib {
namespace {

using namespace assay;

constexpr std::size_t kGroups = 2;
constexpr std::size_t kArguments = kGroups * MATHLIB_ITEMS * MATHLIB_LANES;

const std::vector<std::string> kFunctions{"frexp", "fract", "modf", "remquo", "sincos"};

struct Pair {
  long double first, second;
};

template <typename T>
Pair reference(const std::string& function, T x, T y) {
  if (function == "sincos")
    return {std::sin(static_cast<long double>(x)), std::cos(static_cast<long double>(x))};
  if (function == "modf") return {x - std::trunc(x), std::trunc(x)};
  if (function == "fract") return {std::fmin(x - std::floor(x), std::nextafter(T{1}, T{0})), std::floor(x)};
  if (function == "frexp") {
    int exponent = 0;
    const T mantissa = std::frexp(x, &exponent);
    return {mantissa, static_cast<long double>(exponent)};
  }
  const long double remainder = std::remainder(x, y);
  return {remainder, std::round((x - remainder) / y)};
}

template <typename T>
long double ulp_of(long double exact) {
  return exact == 0 ? 0 : std::ldexp(2 * kRoundoff<T>, std::ilogb(exact));
}

bool is_used(std::size_t lane) {
  bool used = false;
#define COVERS(width, first, ...) \
  used |= lane - (first) < std::size_t{std::max(width + 0, 1)};  // NOLINT(bugprone-macro-parentheses)
  MATHLIB_WIDTHS(COVERS)
#undef COVERS
  return used;
}

// Normal numbers only: a device may flush the others.
template <typename T>
std::vector<T> arguments(std::uint64_t seed, int largest_exponent) {
  Random random(seed);
  std::vector<T> values;
  while (values.size() < kArguments) {
    const double value =
        std::ldexp(random.uniform(1, 2), static_cast<int>(random.below(largest_exponent + 5)) - 4);
    const double sign = random.below(2) == 0 ? 1 : -1;
    // One in five is whole or half, where rounding rules show.
    values.push_back(static_cast<T>(sign * (random.below(5) == 0 ? std::ceil(2 * value) / 2 : value)));
  }
  return values;
}

// Quotients agree if their signs do, and their magnitudes modulo 128.
long double like_quotient(long double got, long double wanted) {
  const bool agree = got * wanted >= 0 && std::fmod(std::fabs(got), 128) == std::fmod(std::fabs(wanted), 128);
  return agree ? wanted : got;
}

template <typename T, typename Second>
Workload prepare(Device& device, const std::string& function, const std::string& kernel) {
  require(device, sizeof(T) == 8);
  const std::vector<T> xs = arguments<T>(1, 12);
  const std::vector<T> ys = arguments<T>(2, 4);
  const Buffer x(device, xs);
  const Buffer y(device, ys);
  const auto firsts = Buffer<T>::poisoned(device, MATHLIB_SPACES * kArguments);
  const auto seconds = Buffer<Second>::poisoned(device, MATHLIB_SPACES * kArguments);
  return {[=, &device] { return device.launch({kernel, kGroups, MATHLIB_ITEMS, {x, y, firsts, seconds}}); },
          [=] {
            const std::vector first = firsts.read();
            const std::vector second = seconds.read();
            const int ulps = function == "sincos" ? 4 : 0;
            for (std::size_t i = 0; i < first.size(); ++i) {
              if (!is_used(i % MATHLIB_LANES)) continue;
              const Pair wanted = reference(function, xs[i % kArguments], ys[i % kArguments]);
              const long double stored =
                  function == "remquo" ? like_quotient(second[i], wanted.second) : second[i];
              expect_near("result", i, first[i], wanted.first, ulps * ulp_of<T>(wanted.first));
              expect_near("stored", i, stored, wanted.second, ulps * ulp_of<T>(wanted.second));
            }
          }};
}

template <typename T>
void add_checks(Device& device, const char* type, Checks& all) {
  for (const std::string& function : kFunctions) {
    const std::string kernel = fmt::format("mathlib_{}_{}", function, type);
    const auto prepare_it = function == "frexp" || function == "remquo" ? prepare<T, int> : prepare<T, T>;
    all.push_back({kernel, [=, &device] { return prepare_it(device, function, kernel); }});
  }
}

Checks checks(Device& device) {
  Checks all;
  add_checks<float>(device, "float", all);
  add_checks<double>(device, "double", all);
  return all;
}

std::vector<std::string> kernels() {
  std::vector<std::string> names;
  for (const std::string& function : kFunctions) {
    for (const char* type : {"float", "double"})
      names.push_back(fmt::format("mathlib_{}_{}", function, type));
  }
  return names;
}

const bool kRegistered = register_family({"mathlib", kernels, checks, nullptr, nullptr, /*is_core=*/true});

}  // namespace
}  // namespace mathlib
