// Bound: every number of a fit is within 4096 u of the exact one, where u is double's unit roundoff: of the
// size of its track for a state, of the product of the two deviations for a covariance, and of 1 + chi2. A
// hit shrinks a variance up to a hundredfold by a subtraction, and an error grows by as much. One rounding
// to float is 100,000 times this bound.
//
// The reference has no filter. It finds all the states at once, by least squares in long double.

#include <array>

#include "base/random.h"
#include "data.h"
#include "testing/kit/expect.h"
#include "testing/kit/family.h"

namespace kalman {
namespace {

using namespace assay;
using std::size_t;

constexpr long double kShare = 4096 * kRoundoff<double>;
constexpr int kUnknowns = (kLayers + 1) * kState;  // The first state is the seed's.

// A field bends both slopes, and its fringes couple everything a little.
Track random_track(Random& random) {
  Track track{};
  std::array<double, kState> truth{};
  for (int i = 0; i < kState; ++i) {
    truth[i] = random.uniform(-1, 1);
    track.seed_variances[i] = random.uniform(0.1, 0.3);
    track.seed[i] = truth[i] + (std::sqrt(track.seed_variances[i]) * random.normal());
  }
  for (Layer& layer : track.layers) {
    auto& transport = layer.transport;
    const double step = random.uniform(0.5, 1);
    for (int i = 0; i < kState; ++i) {
      for (int j = 0; j < kState; ++j) transport[i][j] = (i == j ? 1 : 0) + random.uniform(-0.05, 0.05);
    }
    for (int axis = 0; axis < kMeasured; ++axis) {
      const double bend = random.uniform(-0.5, 0.5);
      transport[axis][axis + 2] += step;
      transport[axis + 2][4] += bend * step;
      transport[axis][4] += bend * step * step / 2;
    }
    const std::array before = truth;
    for (int i = 0; i < kState; ++i) {
      layer.scattering[i] = random.uniform(0.001, 0.01);
      truth[i] = std::sqrt(layer.scattering[i]) * random.normal();
      for (int j = 0; j < kState; ++j) truth[i] += transport[i][j] * before[j];
    }
    for (int i = 0; i < kMeasured; ++i) {
      layer.hit_variances[i] = random.uniform(0.005, 0.02);
      layer.hit[i] = truth[i] + (std::sqrt(layer.hit_variances[i]) * random.normal());
    }
  }
  return track;
}

// That some weighted unknowns add up to a value, give or take a variance.
struct Equation {
  std::vector<std::pair<int, long double>> terms;
  long double value, variance;
};

std::vector<Equation> equations_of(const Track& track) {
  std::vector<Equation> equations;
  for (int i = 0; i < kState; ++i) equations.push_back({{{i, 1}}, track.seed[i], track.seed_variances[i]});
  for (int n = 0; n < kLayers; ++n) {
    const Layer& layer = track.layers[n];
    for (int i = 0; i < kState; ++i) {
      const int unknown = ((n + 1) * kState) + i;
      if (i < kMeasured) equations.push_back({{{unknown, 1}}, layer.hit[i], layer.hit_variances[i]});
      equations.push_back({{{unknown, -1}}, 0, layer.scattering[i]});
      for (int j = 0; j < kState; ++j)
        equations.back().terms.emplace_back((n * kState) + j, layer.transport[i][j]);
    }
  }
  return equations;
}

// Gauss and Jordan's elimination of the normal equations. Their right sides are the values, and then the unit
// vectors of the last state, which give its covariance.
Fit least_squares(const Track& track) {
  constexpr int kLast = kUnknowns - kState;
  const std::vector<Equation> equations = equations_of(track);
  std::vector<std::array<long double, kUnknowns + 1 + kState>> rows(kUnknowns);
  for (const Equation& equation : equations) {
    for (const auto& [i, left] : equation.terms) {
      for (const auto& [j, right] : equation.terms) rows[i][j] += left * right / equation.variance;
      rows[i][kUnknowns] += left * equation.value / equation.variance;
    }
  }
  for (int i = 0; i < kState; ++i) rows[kLast + i][kUnknowns + 1 + i] = 1;
  for (int pivot = 0; pivot < kUnknowns; ++pivot) {
    for (int i = 0; i < kUnknowns; ++i) {
      const long double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
      for (size_t j = pivot; j < rows[i].size() && factor != 0; ++j) rows[i][j] -= factor * rows[pivot][j];
    }
  }
  const auto solved = [&](int unknown, int side) {
    return rows[unknown][kUnknowns + side] / rows[unknown][unknown];
  };
  Fit fit{};
  for (int i = 0; i < kState; ++i) {
    for (int n = 0; n < kLayers; ++n)
      fit.states[n][i] = static_cast<double>(solved(((n + 1) * kState) + i, 0));
    for (int j = 0; j < kState; ++j) fit.covariance[i][j] = static_cast<double>(solved(kLast + i, 1 + j));
  }
  for (const Equation& equation : equations) {
    long double residual = -equation.value;
    for (const auto& [unknown, weight] : equation.terms) residual += weight * solved(unknown, 0);
    fit.chi2 += static_cast<double>(residual * residual / equation.variance);
  }
  return fit;
}

void compare(size_t track, const Fit& got, const Fit& wanted) {
  double size = 1;
  for (const auto& state : wanted.states) size = std::max({size, std::fabs(state[0]), std::fabs(state[1])});
  for (int i = 0; i < kState; ++i) {
    for (int n = 0; n < kLayers; ++n)
      expect_near("a state of track", track, got.states[n][i], wanted.states[n][i], kShare * size);
    for (int j = 0; j < kState; ++j) {
      expect_near("the covariance of track", track, got.covariance[i][j], wanted.covariance[i][j],
                  kShare * std::sqrt(wanted.covariance[i][i] * wanted.covariance[j][j]));
    }
  }
  expect_near("chi2", track, got.chi2, wanted.chi2, kShare * (1 + wanted.chi2));
}

// A few tracks are repeated, since the reference is slow.
Workload prepare(Device& device, int count) {
  require(device, /*needs_double=*/true);
  constexpr size_t kDistinct = 37;
  Random random(count);
  std::vector<Track> tracks;
  std::vector<Fit> wanted;
  while (wanted.size() < kDistinct)
    wanted.push_back(least_squares(tracks.emplace_back(random_track(random))));
  while (std::ssize(tracks) < count) tracks.push_back(tracks[tracks.size() - kDistinct]);
  const Buffer in(device, tracks);
  const auto fits = Buffer<Fit>::poisoned(device, count);
  return {launching(device,
                    {{"kalman_fit", divide_up(count, kItems), group_size(device, kItems), {in, fits, count}}},
                    {in}),
          [=] {
            const std::vector<Fit> got = fits.read();
            for (size_t track = 0; track < got.size(); ++track)
              compare(track, got[track], wanted[track % kDistinct]);
          }};
}

Checks checks(Device& device) {
  return {{"kalman_fit", [&] { return prepare(device, kItems + 3); }}};
}

Contests contests(Device& device) {
  return {{"kalman_fit", [&] {
             const int count = is_large(device) ? 1 << 17 : 1 << 12;
             return Contest{Unit::kEvents, 1.0 * count, {{"", prepare(device, count)}}};
           }}};
}

std::vector<std::string> kernels() { return {"kalman_fit"}; }

const bool kRegistered = register_family({"kalman", kernels, checks, contests});

}  // namespace
}  // namespace kalman
