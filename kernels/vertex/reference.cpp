#include "reference.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

namespace vertex {
namespace {

using Tracks = std::span<const Track>;
using Members = std::vector<int>;

class Histogram {
 public:
  explicit Histogram(Tracks tracks) : tracks_(tracks), contents_(tracks.size()) {
    for (const Track& track : tracks) ++start_[bin(track.z)];
    std::partial_sum(start_.begin(), start_.end(), start_.begin());
    for (int i = 0; i < std::ssize(tracks); ++i) contents_[--start_[bin(tracks[i].z)]] = i;
  }

  // Calls visit(j, |dz|) for each other track that is compatible with track i.
  template <typename Visit>
  void for_each_compatible(int i, Visit visit) const {
    const int home = bin(tracks_[i].z);
    for (int at = start_[std::max(home - 1, 0)]; at < start_[std::min(home + 2, kBins)]; ++at) {
      const int j = contents_[at];
      const float distance = std::fabs(tracks_[j].z - tracks_[i].z);
      if (j == i || distance > kEps) continue;
      if (distance * distance <= kMaxPairChi2 * (tracks_[i].variance + tracks_[j].variance))
        visit(j, distance);
    }
  }

 private:
  static int bin(float z) {
    return static_cast<int>(std::clamp((10.0 * z) + (kBins / 2.0), 0.0, kBins - 1.0));
  }

  Tracks tracks_;
  std::array<int, kBins + 1> start_{};
  std::vector<int> contents_;
};

std::vector<Members> find_trees(Tracks tracks) {
  const Histogram histogram(tracks);
  const int count = static_cast<int>(tracks.size());
  std::vector<int> density(count);
  for (int i = 0; i < count; ++i) {
    if (tracks[i].variance <= kMaxSeedVariance)
      histogram.for_each_compatible(i, [&](int, float) { ++density[i]; });
  }

  const auto is_below = [&](int a, int b) { return std::tie(tracks[a].z, a) < std::tie(tracks[b].z, b); };
  // At one distance: the side below, and on one side the track that is next in the order of z.
  const auto wins_tie = [&](int i, int j, int rival) {
    if (is_below(j, i) != is_below(rival, i)) return is_below(j, i);
    return is_below(j, i) == is_below(rival, j);
  };
  std::vector<int> link(count);
  for (int i = 0; i < count; ++i) {
    float nearest = 2 * kEps;
    link[i] = i;
    histogram.for_each_compatible(i, [&](int j, float distance) {
      if (density[j] < density[i] || (density[j] == density[i] && !is_below(j, i))) return;
      if (distance > nearest || (distance == nearest && !wins_tie(i, j, link[i]))) return;
      nearest = distance;
      link[i] = j;
    });
  }

  std::vector<int> tree_of_root(count, -1);
  std::vector<Members> trees;
  for (int i = 0; i < count; ++i) {
    int root = i;
    while (link[root] != root) root = link[root];
    if (density[root] < kMinDensity) continue;
    if (tree_of_root[root] < 0) {
      tree_of_root[root] = static_cast<int>(trees.size());
      trees.emplace_back().reserve(2 * static_cast<std::size_t>(density[root]));
    }
    trees[tree_of_root[root]].push_back(i);
  }
  return trees;
}

struct Estimate {
  double z = 0;
  double weight = 0;
  double chi2 = 0;
};

Estimate weighted_mean(Tracks tracks, const Members& members) {
  Estimate mean;
  for (const int i : members) {
    const double weight = 1.0 / tracks[i].variance;
    mean.weight += weight;
    mean.z += weight * tracks[i].z;
  }
  mean.z /= mean.weight;
  return mean;
}

Estimate fit(Tracks tracks, Members& members, double cut, Found& found) {
  Estimate estimate = weighted_mean(tracks, members);
  found.dropped += static_cast<int>(std::erase_if(members, [&](int i) {
    const double chi2 = std::pow(tracks[i].z - estimate.z, 2) / tracks[i].variance;
    if (chi2 <= cut) estimate.chi2 += chi2;
    return chi2 > cut;
  }));
  return estimate;
}

// Moves the upper part out of `members` and returns it, if 2-means finds two parts far enough apart.
Members split_off(Tracks tracks, Members& members, double z) {
  std::array<Members, 2> parts;
  std::array<Estimate, 2> means;
  for (int round = 0; round < kSplitRounds; ++round) {
    std::array<Members, 2> next;
    for (const int i : members) {
      const double own = tracks[i].z;
      const bool is_lower = round == 0 ? own < z : std::fabs(own - means[0].z) < std::fabs(own - means[1].z);
      next[is_lower ? 0 : 1].push_back(i);
    }
    if (next[0].empty() || next[1].empty()) return {};
    if (next == parts) break;
    parts = std::move(next);
    means = {weighted_mean(tracks, parts[0]), weighted_mean(tracks, parts[1])};
  }
  if (std::pow(means[1].z - means[0].z, 2) / ((1 / means[0].weight) + (1 / means[1].weight)) <
      kSplitMinSeparation)
    return {};
  members = parts[0];
  return parts[1];
}

}  // namespace

Found find_vertices(Tracks tracks) {
  Found found{.assignment = std::vector<int>(tracks.size(), kNoVertex)};
  std::vector<Members> groups = find_trees(tracks);
  for (std::size_t tree = 0, trees = groups.size(); tree < trees; ++tree) {
    const Estimate first = fit(tracks, groups[tree], kFirstCut, found);
    const int degrees = static_cast<int>(groups[tree].size()) - 1;
    if (degrees < kSplitMinDegrees || first.chi2 < kSplitChi2PerDegree * degrees) continue;
    if (Members upper = split_off(tracks, groups[tree], first.z); !upper.empty()) {
      groups.push_back(std::move(upper));
      ++found.splits;
    }
  }

  std::vector<std::pair<Vertex, const Members*>> fitted;
  for (Members& members : groups) {
    const Estimate last = fit(tracks, members, kSecondCut, found);
    if (members.empty()) continue;
    double pt2 = 0;
    for (const int i : members) pt2 += tracks[i].pt2;
    fitted.push_back(
        {{static_cast<float>(last.z), static_cast<float>(last.weight), static_cast<float>(last.chi2),
          static_cast<float>(pt2), static_cast<int>(members.size()) - 1},
         &members});
  }
  std::ranges::sort(fitted, {}, [](const auto& entry) { return std::pair(-entry.first.pt2, entry.first.z); });
  for (const auto& [vertex, members] : fitted) {
    for (const int i : *members) found.assignment[i] = static_cast<int>(found.vertices.size());
    found.vertices.push_back(vertex);
  }
  return found;
}

}  // namespace vertex
