// Bound: every track's vertex, the vertices' number and order, and their degrees of freedom are
// exact. z, weight, chi2 and pt2 are sums in double that are rounded to float, so they are within
// one ulp (and 1e-9, for a chi2 near 0).

#include <fmt/format.h>

#include "base/random.h"
#include "base/stopwatch.h"
#include "reference.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"

namespace vertex {
namespace {

using namespace assay;
using Event = std::vector<Track>;

Track measure(Random& random, double z, double error) {
  const double pt = 0.5 + random.exponential();
  return {static_cast<float>(z + (error * random.normal())), static_cast<float>(error * error),
          static_cast<float>(pt * pt)};
}

Event collisions(std::uint64_t seed, double mean_vertices) {
  Random random(seed);
  Event tracks;
  for (int vertices = random.poisson(mean_vertices); vertices > 0; --vertices) {
    const double z = 3.5 * random.normal();
    for (int n = random.poisson(10); n > 0; --n)
      tracks.push_back(measure(random, z, random.uniform(0.005, 0.025)));
  }
  for (int n = random.poisson(20); n > 0; --n)
    tracks.push_back(measure(random, random.uniform(-13, 13), 0.03));
  return tracks;
}

// Coarse z gives equal positions and equal distances, and the shift fills the outermost bin.
Event with_ties(Event tracks) {
  for (Track& track : tracks) track.z = (std::round(track.z * 128) / 128) + 10;
  return tracks;
}

// Triplets, a little more than eps apart.
Event separate_vertices(int count) {
  Random random(count);
  Event tracks;
  for (int n = 0; n < 3 * count; ++n)
    tracks.push_back(measure(random, 0.1 * ((n % count) - (count / 2.0)), 0.001));
  return tracks;
}

// Pairs of vertices so close that many are one tree, of which some are split and some stay whole. With one
// momentum for all tracks many vertices tie, and z decides their order.
Event close_pairs(int count) {
  Random random(count);
  Event tracks;
  for (int pair = 0; pair < count; ++pair) {
    const double z = 0.25 * (pair - (count / 2.0));
    const double gap = random.uniform(0.01, 0.08);
    for (int n = 4 + random.poisson(6); n > 0; --n) {
      tracks.push_back(measure(random, z + (n % 2 * gap), random.uniform(0.002, 0.015)));
      tracks.back().pt2 = 1;
    }
  }
  return tracks;
}

void compare(const Found& wanted, const int* assignment, const Vertex* vertices, int count) {
  if (wanted.vertices.size() > kMostVertices) return expect_equal("count", 0, count, kTooManyVertices);
  expect_equal("count", 0, count, std::ssize(wanted.vertices));
  for (std::size_t i = 0; i < wanted.assignment.size(); ++i)
    expect_equal("track", i, assignment[i], wanted.assignment[i]);
  for (std::size_t v = 0; v < wanted.vertices.size(); ++v) {
    const Vertex& right = wanted.vertices[v];
    expect_equal("degrees", v, vertices[v].degrees, right.degrees);
    for (const auto& [name, field] : {std::pair{"z", &Vertex::z},
                                      {"weight", &Vertex::weight},
                                      {"chi2", &Vertex::chi2},
                                      {"pt2", &Vertex::pt2}}) {
      expect_near(name, v, vertices[v].*field, right.*field,
                  (2 * kRoundoff<float> * std::fabs(right.*field)) + 1e-9);
    }
  }
}

Workload prepare(Device& device, const std::vector<Event>& events) {
  require(device, /*needs_double=*/true, std::size_t{35} << 10);
  Event all;
  std::vector<int> offsets{0};
  for (const Event& event : events) {
    all.insert(all.end(), event.begin(), event.end());
    offsets.push_back(static_cast<int>(all.size()));
  }
  const Buffer tracks(device, all);
  const Buffer starts(device, offsets);
  const auto floats = Buffer<float>::poisoned(device, all.size() * kWorkFloats);
  const auto ints = Buffer<int>::poisoned(device, all.size() * kWorkInts);
  const auto assignment = Buffer<int>::poisoned(device, all.size());
  const auto vertices = Buffer<Vertex>::poisoned(device, events.size() * kMostVertices);
  const auto counts = Buffer<int>::poisoned(device, events.size());
  return {[=, &device, groups = events.size()] {
            return device.launch({"vertex_find",
                                  groups,
                                  group_size(device, kItems),
                                  {tracks, starts, floats, ints, assignment, vertices, counts}});
          },
          [=] {
            const std::vector assigned = assignment.read();
            const std::vector fitted = vertices.read();
            const std::vector counted = counts.read();
            for (std::size_t e = 0; e < events.size(); ++e) {
              compare(find_vertices(events[e]), assigned.data() + offsets[e], &fitted[e * kMostVertices],
                      counted[e]);
            }
          }};
}

Workload prepare_busy(Device& device) {
  const std::vector<Event> events{collisions(1, 30), collisions(2, 200), collisions(3, 120)};
  const Found found = find_vertices(events[1]);
  if (found.splits == 0 || found.dropped == 0) throw std::logic_error("the events reach no split or no cut");
  return prepare(device, events);
}

Checks checks(Device& device) {
  Checks all{
      {"ordinary events", [&] { return prepare_busy(device); }},
      {"tiny events", [&] { return prepare(device, {{}, {{0, 1e-5F, 1}}, separate_vertices(1)}); }},
      {"ties", [&] { return prepare(device, {with_ties(collisions(4, 60))}); }},
      {"close pairs", [&] { return prepare(device, {close_pairs(110)}); }},
      {"more vertices than items", [&] { return prepare(device, {separate_vertices(kItems + 37)}); }},
  };
  if (device.traits().is_simulated) return all;
  all.push_back({"16,000 tracks", [&] { return prepare(device, {collisions(5, 1600)}); }});
  all.push_back({"the limit on vertices", [&] {
                   return prepare(device,
                                  {separate_vertices(kMostVertices), separate_vertices(kMostVertices + 1)});
                 }});
  return all;
}

Contest contest(Device& device) {
  const int count = 128 * std::min(device.traits().compute_units, 16);
  std::vector<Event> events;
  for (int e = 0; e < count; ++e) events.push_back(collisions(e, 30 + (170.0 * (e % 128) / 127)));
  const auto results = std::make_shared<std::vector<Found>>(count);
  // Beside the cpu device it has as many threads; beside any other, one.
  const int threads = device.traits().one_item_groups ? device.traits().compute_units : 1;
  const auto run_reference = [=] {
    const Stopwatch stopwatch;
#pragma omp parallel for schedule(guided) num_threads(threads)
    for (int e = 0; e < count; ++e) (*results)[e] = find_vertices(events[e]);
    return stopwatch.seconds();
  };
  // The kernel's verification holds the two against each other.
  return {Unit::kEvents,
          static_cast<double>(count),
          {{"", prepare(device, events)}, {"scalar", {run_reference, [] {}}}}};
}

Contests contests(Device& device) {
  return {{"vertex_find", [&device] { return contest(device); }}};
}

std::vector<std::string> kernels() { return {"vertex_find"}; }

const bool kRegistered = register_family({"vertex", kernels, checks, contests, nullptr, /*is_core=*/true});

}  // namespace
}  // namespace vertex
