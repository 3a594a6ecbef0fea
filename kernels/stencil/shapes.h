#pragma once

// For the device and the host alike.
namespace stencil {

// A group's items. Each takes a few planes of a few columns, in a brick of the grid.
constexpr int kItemsX = 16, kItemsY = 4, kItemsZ = 2;
constexpr int kPlanes = 2;
constexpr int kBrickX = 4 * kItemsX, kBrickY = kItemsY, kBrickZ = kPlanes * kItemsZ;

constexpr int kRadius = 4;  // Of the wave's stencil, and so of the halo around its grids.

}  // namespace stencil
