// Tiled matrix multiplication, C = A B, for matrices of any size that are stored by rows.
//
// In half precision an element is a pair that is adjacent in depth, so that one packed instruction makes two
// products. A slice is summed in halves, and the slices in float.

#include "../portable/packed.h"
#include "shapes.h"

namespace gemm {

// A Number is what one instruction multiplies: an element in each of kColumns adjacent columns.
struct Floats {
  using Element = float;
  using Number = float;
  static constexpr int kColumns = 1;
  static DEVICE float repeated(float element) { return element; }
  static DEVICE float number_at(const float* elements) { return *elements; }
  static DEVICE float multiply_add(float a, float b, float c) { return (a * b) + c; }
  static DEVICE void add_to(float* totals, float sum) { *totals += sum; }
};

struct Halves {
  using Element = u32;
  using Number = gpu::f16x2;
  static constexpr int kColumns = 1;
  static DEVICE Number repeated(u32 element) { return gpu::halves_in(element); }
  static DEVICE Number number_at(const u32* elements) { return gpu::halves_in(*elements); }
  static DEVICE Number multiply_add(Number a, Number b, Number c) { return gpu::multiply_add(a, b, c); }
  static DEVICE void add_to(float* totals, Number sums) { *totals += gpu::low(sums) + gpu::high(sums); }
};

template <typename Type, typename T>
struct Product {
  using Element = typename Type::Element;
  using Number = typename Type::Number;
  static constexpr int kItemsAcross = gpu::group_size<T::kPatchesAcross>;
  static constexpr int kItemsDown = gpu::group_size<T::kPatchesDown>;

  // The padding spreads the rows of A, and the panels of B, over the banks.
  struct alignas(64) Slices {
    Element b[T::kPatchesAcross][T::kDepth + 1][T::kPatchColumns];
    Element a[T::kRows][T::kDepth + 4];
  };

  struct alignas(sizeof(float) * Type::kColumns) Patch {
    float sums[T::kPatchRows][T::kPatchColumns];
  };

  // The part of a matrix from a group's corner on. Beyond its edges it reads as zero.
  struct Corner {
    const GLOBAL Element* first;
    i64 stride;
    int rows, columns;

    DEVICE Element at(int row, int column) const {
      return row < rows && column < columns ? first[(row * stride) + column] : 0;
    }
  };

  static DEVICE void stage(Corner a, Corner b, Slices& slices) {
    const int x = gpu::item_along(gpu::kX);
    const int y = gpu::item_along(gpu::kY);
    for (int row = y; row < T::kRows; row += kItemsDown) {
      for (int k = x; k < T::kDepth; k += kItemsAcross) slices.a[row][k] = a.at(row, k);
    }
    for (int k = y; k < T::kDepth; k += kItemsDown) {
      for (int panel = x; panel < T::kPatchesAcross; panel += kItemsAcross) {
        INDEPENDENT for (int j = 0; j < T::kPatchColumns; ++j) {
          slices.b[panel][k][j] = b.at(k, (panel * T::kPatchColumns) + j);
        }
      }
    }
  }

  static DEVICE void accumulate(const Slices& slices, int first_row, int panel, Patch& patch) {
    constexpr int kNumbers = T::kPatchColumns / Type::kColumns;
    Number sums[T::kPatchRows][kNumbers];
    UNROLL for (int i = 0; i < T::kPatchRows; ++i) {
      UNROLL for (int j = 0; j < kNumbers; ++j) sums[i][j] = Type::repeated(0);
    }
    _Pragma("unroll 4") for (int k = 0; k < T::kDepth; ++k) {
      UNROLL for (int i = 0; i < T::kPatchRows; ++i) {
        const Number factor = Type::repeated(slices.a[first_row + i][k]);
        UNROLL for (int j = 0; j < kNumbers; ++j) {
          sums[i][j] = Type::multiply_add(factor, Type::number_at(&slices.b[panel][k][j * Type::kColumns]),
                                          sums[i][j]);
        }
      }
    }
    UNROLL for (int i = 0; i < T::kPatchRows; ++i) {
      UNROLL for (int j = 0; j < kNumbers; ++j) Type::add_to(&patch.sums[i][j * Type::kColumns], sums[i][j]);
    }
  }

  static constexpr int kOwnAcross = T::kPatchesAcross / kItemsAcross;
  static constexpr int kOwnDown = T::kPatchesDown / kItemsDown;

  // Calls body(slot, first_row, panel) for each of this item's patches.
  template <typename Body>
  static DEVICE void for_each_patch(Body body) {
    for (int across = 0; across < kOwnAcross; ++across) {
      for (int down = 0; down < kOwnDown; ++down) {
        body((across * kOwnDown) + down, (down + gpu::item_along(gpu::kY)) * T::kPatchRows,
             across + gpu::item_along(gpu::kX));
      }
    }
  }

  static DEVICE void compute(const GLOBAL Element* a, const GLOBAL Element* b, GLOBAL float* c, int rows,
                             int columns, int depth, Slices& slices) {
    const int top = gpu::group_along(gpu::kY) * T::kRows;
    const int left = gpu::group_along(gpu::kX) * T::kColumns;
    Patch patches[kOwnAcross * kOwnDown] = {};
    for (int k = 0; k < depth; k += T::kDepth) {
      stage({a + (i64{top} * depth) + k, depth, rows - top, depth - k},
            {b + (i64{k} * columns) + left, columns, depth - k, columns - left}, slices);
      gpu::barrier();
      for_each_patch([&](int slot, int first_row, int panel)
                         INLINE { accumulate(slices, first_row, panel, patches[slot]); });
      gpu::barrier();
    }
    for_each_patch([&](int slot, int first_row, int panel) INLINE {
      UNROLL for (int i = 0; i < T::kPatchRows; ++i) {
        const int row = top + first_row + i;
        UNROLL for (int j = 0; j < T::kPatchColumns; ++j) {
          const int column = left + (panel * T::kPatchColumns) + j;
          if (row < rows && column < columns) c[(i64{row} * columns) + column] = patches[slot].sums[i][j];
        }
      }
    });
  }
};

#if SHARED_BYTES >= 1048576
// A vectoriser does not keep a whole patch in registers by itself.
struct FloatVectors {
  using Element = float;
  using Number = float __attribute__((vector_size(32)));
  static constexpr int kColumns = 8;
  static DEVICE Number repeated(float element) { return element - Number{}; }
  static DEVICE Number number_at(const float* elements) { return *reinterpret_cast<const Number*>(elements); }
  static DEVICE Number multiply_add(Number a, Number b, Number c) { return (a * b) + c; }
  static DEVICE void add_to(float* totals, Number sums) { *reinterpret_cast<Number*>(totals) += sums; }
};

using OfFloats = Product<FloatVectors, LargeTiling>;
#else
using OfFloats = Product<Floats, SmallTiling>;
#endif
using OfHalves = Product<Halves, SmallTiling>;

}  // namespace gemm

#define GEMM_KERNEL(name, Product)                                                                          \
  KERNEL_3D(name, gemm::SmallTiling::kPatchesAcross, gemm::SmallTiling::kPatchesDown, 1,                    \
            (const GLOBAL Product::Element* a, const GLOBAL Product::Element* b, GLOBAL float* c, int rows, \
             int columns, int depth)) {                                                                     \
    SHARED(Product::Slices, slices);                                                                        \
    Product::compute(a, b, c, rows, columns, depth, slices);                                                \
  }

GEMM_KERNEL(gemm_f32, gemm::OfFloats)
GEMM_KERNEL(gemm_f16, gemm::OfHalves)
