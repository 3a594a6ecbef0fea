#pragma once

// For the device and the host alike.
namespace kalman {

constexpr int kItems = 64;
constexpr int kLayers = 5;
constexpr int kState = 5;     // x, y, their slopes, and charge over momentum.
constexpr int kMeasured = 2;  // x and y.

struct Layer {
  double transport[kState][kState];  // From the layer before.
  double scattering[kState];         // The variances that the way adds.
  double hit[kMeasured];
  double hit_variances[kMeasured];
};

struct Track {
  double seed[kState];
  double seed_variances[kState];
  Layer layers[kLayers];
};

struct Fit {
  double states[kLayers][kState];     // Each from all the hits.
  double covariance[kState][kState];  // At the last layer.
  double chi2;
};

}  // namespace kalman
