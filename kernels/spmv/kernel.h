// A sparse matrix times a vector, y = A x. Rows have any length, so neighbouring items leave their loops at
// different times, and gather from all over x.

#include "../portable/portable.h"
#include "shapes.h"

namespace spmv {

// Compressed rows, with one item or a team for each.
template <int Sharers, typename T>
DEVICE void by_rows(const GLOBAL int* starts, const GLOBAL int* columns, const GLOBAL T* entries,
                    const GLOBAL T* x, GLOBAL T* y, int rows) {
  const int member = gpu::item() % Sharers;
  for (int turn = 0; turn < kRowsInGroup; turn += gpu::group_size<kItems> / Sharers) {
    const int row = (gpu::group() * kRowsInGroup) + turn + (gpu::item() / Sharers);
    T sum = 0;
    if (row < rows) {
      for (int at = starts[row] + member; at < starts[row + 1]; at += Sharers)
        sum += entries[at] * x[columns[at]];
    }
    if constexpr (Sharers > 1) sum = gpu::team_sum(sum);
    if (member == 0 && row < rows) y[row] = sum;
  }
}

}  // namespace spmv

#define SPMV_KERNEL(name, sharers, T)                                                                      \
  KERNEL(name, spmv::kItems,                                                                               \
         (const GLOBAL int* starts, const GLOBAL int* columns, const GLOBAL T* entries, const GLOBAL T* x, \
          GLOBAL T* y, int rows)) {                                                                        \
    spmv::by_rows<sharers, T>(starts, columns, entries, x, y, rows);                                       \
  }

SPMV_KERNEL(spmv_rows_f32, 1, f32)
SPMV_KERNEL(spmv_teams_f64, gpu::kTeam, f64)

// ELLPACK: the n-th entries of all rows lie together, each with its column as a signed offset from the
// diagonal.
KERNEL(spmv_ellpack_f32, spmv::kItems,
       (const GLOBAL i16* offsets, const GLOBAL float* entries, const GLOBAL float* x, GLOBAL float* y,
        int rows, int longest)) {
  const int first = gpu::group() * spmv::kRowsInGroup;
  for (int row = first + gpu::item(); row < gpu::min(first + spmv::kRowsInGroup, rows);
       row += gpu::group_size<spmv::kItems>) {
    float sum = 0;
    for (int n = 0; n < longest; ++n) {
      const i64 at = (i64{n} * rows) + row;
      if (offsets[at] == spmv::kNoEntry) break;
      sum += entries[at] * x[row + offsets[at]];
    }
    y[row] = sum;
  }
}
