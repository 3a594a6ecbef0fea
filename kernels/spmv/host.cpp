// Bound: a row of n entries is within (n + 1) u of the summed magnitudes of its products, in whatever order
// they are added, where u is the unit roundoff. An empty row is exactly zero.

#include <algorithm>

#include "shapes.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"
#include "testing/kit/inputs.h"

namespace spmv {
namespace {

using namespace assay;
using std::size_t;

// Square, in compressed rows. Most rows are short, some are empty, and a few are long.
template <typename T>
struct Problem {
  int rows;
  int longest = 0;
  std::vector<int> starts{0}, columns;
  std::vector<T> entries, x;

  explicit Problem(int rows) : rows(rows) {
    constexpr int kBand = 30000;
    Random random(rows);
    for (int row = 0; row < rows; ++row) {
      const int length = row % 61 == 7 ? 70 + (row % 9) : static_cast<int>(8 * random.exponential());
      const int first = std::max(row - kBand, 0);
      for (int n = 0; n < length; ++n)
        columns.push_back(first + static_cast<int>(random.below(std::min(row + kBand, rows) - first)));
      starts.push_back(static_cast<int>(columns.size()));
      longest = std::max(longest, length);
    }
    entries = random_reals<T>(random, columns.size());
    x = random_reals<T>(random, rows);
  }

  void verify(const std::vector<T>& y) const {
    for (int row = 0; row < rows; ++row) {
      Terms wanted;
      for (int at = starts[row]; at < starts[row + 1]; ++at)
        wanted.add(static_cast<long double>(entries[at]) * x[columns[at]]);
      expect_sum("y", row, y[row], wanted, (starts[row + 1] - starts[row] + 1) * kRoundoff<T>);
    }
  }
};

template <typename T>
Workload multiply(Device& device, const char* kernel, const Problem<T>& problem, std::vector<RawBuffer> in,
                  const std::vector<int>& sizes) {
  in.push_back(Buffer(device, problem.x));
  const auto y = Buffer<T>::poisoned(device, problem.rows);
  Launch launch{
      kernel, divide_up(problem.rows, kRowsInGroup), group_size(device, kItems), {in.begin(), in.end()}};
  launch.arguments.push_back(y);
  launch.arguments.insert(launch.arguments.end(), sizes.begin(), sizes.end());
  return {launching(device, {launch}, in), [=] { problem.verify(y.read()); }};
}

template <typename T>
Workload by_rows(Device& device, const char* kernel, const Problem<T>& problem) {
  require(device, sizeof(T) == 8);
  return multiply(
      device, kernel, problem,
      {Buffer(device, problem.starts), Buffer(device, problem.columns), Buffer(device, problem.entries)},
      {problem.rows});
}

// The padding is NaN, so that a loop which goes on too long shows.
Workload by_ellpack(Device& device, const Problem<float>& problem) {
  const size_t rows = problem.rows;
  std::vector<short> offsets(rows * problem.longest, kNoEntry);
  std::vector<float> entries(offsets.size(), NAN);
  for (int row = 0; row < problem.rows; ++row) {
    for (int at = problem.starts[row]; at < problem.starts[row + 1]; ++at) {
      const size_t place = ((at - problem.starts[row]) * rows) + row;
      offsets[place] = static_cast<short>(problem.columns[at] - row);
      entries[place] = problem.entries[at];
    }
  }
  return multiply(device, "spmv_ellpack_f32", problem, {Buffer(device, offsets), Buffer(device, entries)},
                  {problem.rows, problem.longest});
}

Checks checks(Device& device) {
  constexpr int kRows = (2 * kRowsInGroup) + 45;
  return {{"spmv_rows_f32", [&] { return by_rows(device, "spmv_rows_f32", Problem<float>(kRows)); }},
          {"spmv_teams_f64", [&] { return by_rows(device, "spmv_teams_f64", Problem<double>(kRows)); }},
          {"spmv_ellpack_f32", [&] { return by_ellpack(device, Problem<float>(kRows)); }}};
}

Contests contests(Device& device) {
  return {{"spmv_teams_f64", [&] {
             const Problem<double> problem(is_large(device) ? 1 << 22 : 1 << 16);
             return Contest{Unit::kFlops,
                            2 * static_cast<double>(problem.entries.size()),
                            {{"", by_rows(device, "spmv_teams_f64", problem)}}};
           }}};
}

std::vector<std::string> kernels() { return {"spmv_rows_f32", "spmv_teams_f64", "spmv_ellpack_f32"}; }

const bool kRegistered = register_family({"spmv", kernels, checks, contests});

}  // namespace
}  // namespace spmv
