// The fit of a particle's track through the layers of a detector: a Kalman filter outward, and Bryson and
// Frazier's smoother back. An item has a track to itself, and what the smoother needs of every layer stays in
// its registers, as far as they go.

#include "data.h"
#include "matrix.h"

namespace kalman {

using State = Matrix<kState, 1>;
using Square = Matrix<kState, kState>;

// What the filter knew on coming to a layer, and what it made of the hit.
struct Visit {
  State predicted;
  Square covariance;
  Matrix<kState, kMeasured> gain;
  Matrix<kMeasured, 1> weighted_residual;
};

DEVICE Square transport_of(const GLOBAL Layer& layer) {
  return matrix_of<kState, kState>([&](int i, int j) INLINE { return layer.transport[i][j]; });
}

DEVICE void filter(const GLOBAL Track& track, Visit* visits, GLOBAL Fit& fit) {
  State state = column_of<kState>(track.seed);
  Square covariance =
      matrix_of<kState, kState>([&](int i, int j) INLINE { return i == j ? track.seed_variances[i] : 0; });
  double chi2 = 0;
  UNROLL for (int n = 0; n < kLayers; ++n) {
    const GLOBAL Layer& layer = track.layers[n];
    Visit& visit = visits[n];
    const Square transport = transport_of(layer);
    visit.predicted = transport * state;
    visit.covariance =
        plus_diagonal(symmetric(transport * covariance * transposed(transport)), layer.scattering);

    const auto residual = column_of<kMeasured>(layer.hit) - corner<kMeasured, 1>(visit.predicted);
    const auto weight =
        inverse(plus_diagonal(corner<kMeasured, kMeasured>(visit.covariance), layer.hit_variances));
    visit.gain = corner<kState, kMeasured>(visit.covariance) * weight;
    visit.weighted_residual = weight * residual;
    chi2 += (transposed(residual) * visit.weighted_residual).at[0][0];
    state = visit.predicted + visit.gain * residual;
    covariance = symmetric(visit.covariance - visit.gain * corner<kMeasured, kState>(visit.covariance));
  }
  UNROLL for (int i = 0; i < kState; ++i) {
    UNROLL for (int j = 0; j < kState; ++j) fit.covariance[i][j] = covariance.at[i][j];
  }
  fit.chi2 = chi2;
}

// `pull` is how the hits from a layer on would move its predicted state, for each unit of covariance.
DEVICE void smooth(const GLOBAL Track& track, const Visit* visits, GLOBAL Fit& fit) {
  State pull = matrix_of<kState, 1>([](int, int) INLINE { return 0.0; });
  UNROLL for (int n = kLayers - 1; n >= 0; --n) {
    const Visit& visit = visits[n];
    const auto of_hit = visit.weighted_residual - transposed(visit.gain) * pull;
    UNROLL for (int i = 0; i < kMeasured; ++i) pull.at[i][0] += of_hit.at[i][0];
    const State smoothed = visit.predicted + visit.covariance * pull;
    UNROLL for (int i = 0; i < kState; ++i) fit.states[n][i] = smoothed.at[i][0];
    pull = transposed(transport_of(track.layers[n])) * pull;
  }
}

}  // namespace kalman

KERNEL(kalman_fit, kalman::kItems,
       (const GLOBAL kalman::Track* tracks, GLOBAL kalman::Fit* fits, int count)) {
  using namespace kalman;
  const int first = gpu::group() * kItems;
  for (int track = first + gpu::item(); track < gpu::min(first + kItems, count);
       track += gpu::group_size<kItems>) {
    Visit visits[kLayers];
    filter(tracks[track], visits, fits[track]);
    smooth(tracks[track], visits, fits[track]);
  }
}
