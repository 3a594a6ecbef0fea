// The primary-vertex finder: clusters an event's tracks along the beam by density, fits and splits
// the clusters, and sorts them by momentum. One group takes one event. Stands for pixeltrack.
//
// Vertices get their slots from an atomic counter, in any order; the final sort forgets that order.

#include "fit.h"

namespace vertex {

struct Workspace {
  Bins bins;
  int trees;
  int slots;
  int root[kMostVertices];
  int first[kMostVertices];
  int last[kMostVertices];
  int degrees[kMostVertices];
  float z[kMostVertices];
  float weight[kMostVertices];
  float chi2[kMostVertices];
  float pt2[kMostVertices];  // Negative if the fits left no track.
};

// Gives each dense root a slot, and labels its tree's tracks with it.
DEVICE void number_trees(Sorted sorted, Workspace& shared) {
  GLOBAL int* slot_of_root = sorted.link;
  for (int i = gpu::item(); i < sorted.count; i += kGroup) {
    const bool is_vertex = sorted.root[i] == i && sorted.density[i] >= kMinDensity;
    int slot = is_vertex ? gpu::shared_add(&shared.trees, 1) : kNoVertex;
    if (slot >= kMostVertices) slot = kNoVertex;
    slot_of_root[i] = slot;
    if (slot != kNoVertex) shared.root[slot] = shared.first[slot] = shared.last[slot] = i;
  }
  gpu::barrier();
  if (gpu::item() == 0) shared.slots = shared.trees;
  for (int i = gpu::item(); i < sorted.count; i += kGroup) {
    const int slot = sorted.label[i] = slot_of_root[sorted.root[i]];
    if (slot == kNoVertex) continue;
    gpu::shared_min(&shared.first[slot], i);
    gpu::shared_max(&shared.last[slot], i);
  }
  gpu::barrier();
}

DEVICE void fit_finally(const GLOBAL Track* tracks, Sorted sorted, int root, Members members,
                        Workspace& shared) {
  const Fit result = fit(tracks, sorted, root, members, kSecondCut);
  shared.z[members.label] = static_cast<float>(result.z);
  shared.weight[members.label] = static_cast<float>(result.weight);
  shared.chi2[members.label] = static_cast<float>(result.chi2);
  shared.pt2[members.label] = result.degrees < 0 ? -1.0F : static_cast<float>(result.pt2);
  shared.degrees[members.label] = result.degrees;
}

DEVICE void fit_trees(const GLOBAL Track* tracks, Sorted sorted, Workspace& shared) {
  for (int slot = gpu::item(); slot < gpu::min(shared.trees, int{kMostVertices}); slot += kGroup) {
    const int root = shared.root[slot];
    const Members members{shared.first[slot], shared.last[slot], slot};
    const Fit first = fit(tracks, sorted, root, members, kFirstCut);
    const bool is_wide =
        first.degrees >= kSplitMinDegrees && first.chi2 >= kSplitChi2PerDegree * first.degrees;
    const int split = is_wide ? find_split(sorted, root, members, first.z) : 0;
    const int new_slot = split != 0 ? gpu::shared_add(&shared.slots, 1) : kMostVertices;
    if (new_slot < kMostVertices) {
      for_each_member(sorted, root, {split, members.last, slot},
                      [&](int i) INLINE { sorted.label[i] = new_slot; });
      fit_finally(tracks, sorted, root, {split, members.last, new_slot}, shared);
    }
    fit_finally(tracks, sorted, root, members, shared);
  }
  gpu::barrier();
}

// By falling pt2, then rising z: each vertex counts those that come before it.
DEVICE void write_sorted(Sorted sorted, Workspace& shared, GLOBAL int* assignment, GLOBAL Vertex* vertices,
                         GLOBAL int* count) {
  int* rank_of = shared.root;
  const int slots = gpu::min(shared.slots, int{kMostVertices});
  for (int slot = gpu::item(); slot < slots; slot += kGroup) {
    const float pt2 = shared.pt2[slot];
    const float z = shared.z[slot];
    int rank = 0;
    for (int other = 0; other < slots; ++other) {
      rank += int{shared.pt2[other] > pt2} | (int{shared.pt2[other] == pt2} & int{shared.z[other] < z});
    }
    rank_of[slot] = rank;
    if (pt2 >= 0) vertices[rank] = {z, shared.weight[slot], shared.chi2[slot], pt2, shared.degrees[slot]};
  }
  gpu::barrier();
  for (int i = gpu::item(); i < sorted.count; i += kGroup) {
    assignment[sorted.number[i]] = sorted.label[i] == kNoVertex ? kNoVertex : rank_of[sorted.label[i]];
  }
  if (gpu::item() == 0) {
    int kept = 0;
    for (int slot = 0; slot < slots; ++slot) kept += int{shared.pt2[slot] >= 0};
    *count = shared.slots > kMostVertices ? kTooManyVertices : kept;
  }
}

}  // namespace vertex

// Event e has the tracks [starts[e], starts[e + 1]), and room for kMostVertices vertices.
KERNEL(vertex_find, vertex::kItems,
       (const GLOBAL vertex::Track* tracks, const GLOBAL int* starts, GLOBAL float* floats, GLOBAL int* ints,
        GLOBAL int* assignment, GLOBAL vertex::Vertex* vertices, GLOBAL int* counts)) {
  using namespace vertex;
  SHARED(Workspace, shared);
  const int event = gpu::group();
  const i64 start = starts[event];
  const i64 count = starts[event + 1] - start;
  tracks += start;
  floats += start * kWorkFloats;
  ints += start * kWorkInts;
  const Sorted sorted{static_cast<int>(count),
                      floats,
                      floats + count,
                      floats + (2 * count),
                      ints,
                      ints + count,
                      ints + (2 * count),
                      ints + (3 * count),
                      ints + (4 * count)};
  if (gpu::item() == 0) shared.trees = 0;

  sort_by_z(tracks, sorted, shared.bins);
  count_neighbours(sorted, shared.bins);
  link_to_roots(sorted);
  number_trees(sorted, shared);
  fit_trees(tracks, sorted, shared);
  write_sorted(sorted, shared, assignment + start, vertices + (i64{event} * kMostVertices), counts + event);
}
