// Two stencils on a 3-D grid: a step of the acoustic wave equation, of eighth order in space, and a weighted
// mean of 27 neighbours on a grid that wraps around.

#include "../portable/portable.h"
#include "shapes.h"

namespace stencil {

// Calls body(x, y, z) for this item's columns of kPlanes points, as far as they begin within the grid.
template <typename Body>
DEVICE void for_each_column(int nx, int ny, int nz, Body body) {
  const int left = gpu::group_along(gpu::kX) * kBrickX;
  const int front = gpu::group_along(gpu::kY) * kBrickY;
  const int bottom = gpu::group_along(gpu::kZ) * kBrickZ;
  const int right = gpu::min(left + kBrickX, nx);
  for (int z = bottom + (kPlanes * gpu::item_along(gpu::kZ)); z < gpu::min(bottom + kBrickZ, nz);
       z += kPlanes * gpu::group_size<kItemsZ>) {
    for (int y = front + gpu::item_along(gpu::kY); y < gpu::min(front + kBrickY, ny);
         y += gpu::group_size<kItemsY>) {
      INDEPENDENT for (int x = left + gpu::item_along(gpu::kX); x < right; x += gpu::group_size<kItemsX>)
          body(x, y, z);
    }
  }
}

// The weight of the neighbours at a distance in the second derivative.
DEVICE float weight_at(int distance) {
  return distance == 0   ? -205.0F / 72
         : distance == 1 ? 8.0F / 5
         : distance == 2 ? -1.0F / 5
         : distance == 3 ? 8.0F / 315
                         : -1.0F / 560;
}

// The points of a column share their neighbours along it.
DEVICE void advance_column(const GLOBAL float* now, const GLOBAL float* before, const GLOBAL float* courant,
                           GLOBAL float* next, int row, int plane) {
  float column[kPlanes + (2 * kRadius)];
  UNROLL for (int z = 0; z < kPlanes + (2 * kRadius); ++z) column[z] = now[(z - kRadius) * plane];
  UNROLL for (int z = 0; z < kPlanes; ++z) {
    const int at = z * plane;
    const float centre = column[z + kRadius];
    float laplacian = 3 * weight_at(0) * centre;
    UNROLL for (int d = 1; d <= kRadius; ++d) {
      laplacian += weight_at(d) * (now[at - d] + now[at + d] + now[at - (d * row)] + now[at + (d * row)] +
                                   column[z + kRadius - d] + column[z + kRadius + d]);
    }
    next[at] = (2 * centre) - before[at] + (courant[at] * laplacian);
  }
}

DEVICE int wrapped(int coordinate, int size) { return (coordinate + size) % size; }

}  // namespace stencil

// The grids have a halo, rows of `row` and planes of `plane` elements. nz is a multiple of kPlanes.
KERNEL_3D(stencil_wave, stencil::kItemsX, stencil::kItemsY, stencil::kItemsZ,
          (const GLOBAL float* now, const GLOBAL float* before, const GLOBAL float* courant,
           GLOBAL float* next, int nx, int ny, int nz, int row, int plane)) {
  using stencil::kRadius;
  stencil::for_each_column(nx, ny, nz, [&](int x, int y, int z) INLINE {
    const i64 at = (i64{z + kRadius} * plane) + ((y + kRadius) * row) + x + kRadius;
    stencil::advance_column(now + at, before + at, courant + at, next + at, row, plane);
  });
}

KERNEL_3D(stencil_box, stencil::kItemsX, stencil::kItemsY, stencil::kItemsZ,
          (const GLOBAL double* in, const GLOBAL double* weights, GLOBAL double* out, int nx, int ny,
           int nz)) {
  using stencil::wrapped;
  stencil::for_each_column(nx, ny, nz, [&](int x, int y, int bottom) INLINE {
    for (int z = bottom; z < gpu::min(bottom + stencil::kPlanes, nz); ++z) {
      double sum = 0;
      UNROLL for (int tap = 0; tap < 27; ++tap) {
        const i64 line = (i64{wrapped(z + (tap / 9) - 1, nz)} * ny) + wrapped(y + (tap / 3 % 3) - 1, ny);
        sum += weights[tap] * in[(line * nx) + wrapped(x + (tap % 3) - 1, nx)];
      }
      out[(((i64{z} * ny) + y) * nx) + x] = sum;
    }
  });
}
