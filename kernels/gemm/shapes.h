#pragma once

// For the device and the host alike.
namespace gemm {

// A group computes a tile of the product, and takes the factors through shared memory in slices of some
// depth. A patch of the tile is what an item holds in registers.
template <int Rows, int Columns, int Depth, int PatchRows, int PatchColumns>
struct Tiling {
  static constexpr int kRows = Rows, kColumns = Columns, kDepth = Depth;
  static constexpr int kPatchRows = PatchRows, kPatchColumns = PatchColumns;
  static constexpr int kPatchesDown = Rows / PatchRows, kPatchesAcross = Columns / PatchColumns;
};

using SmallTiling = Tiling<64, 32, 16, 8, 4>;

// For floats on a CPU. A patch is 12 of AVX2's 16 registers, and the slices stay in the second cache.
using LargeTiling = Tiling<192, 256, 192, 6, 16>;
constexpr int kLargeTilingBytes = 1 << 20;

}  // namespace gemm
