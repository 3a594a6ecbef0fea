#pragma once

// What the device and the host agree on.
namespace vertex {

constexpr int kItems = 256;
constexpr int kBins = 256;  // Of 0.1 each, around z = 0; the outermost take all beyond.
constexpr int kMostVertices = 1024;

constexpr int kMinDensity = 2;
constexpr float kEps = 0.07F;
constexpr float kMaxSeedVariance = 0.01F * 0.01F;
constexpr float kMaxPairChi2 = 9;
constexpr double kFirstCut = 50;
constexpr double kSecondCut = 5000;
constexpr int kSplitMinDegrees = 4;
constexpr double kSplitChi2PerDegree = 9;
constexpr int kSplitRounds = 20;
constexpr double kSplitMinSeparation = 4;

constexpr int kNoVertex = -1;

// An event's count of vertices, if it has more than kMostVertices. Its other results are unspecified.
constexpr int kTooManyVertices = -1;

struct Track {
  float z, variance, pt2;
};

struct Vertex {
  float z, weight, chi2, pt2;
  int degrees;  // Of freedom.
};

// The kernel's working memory, for each track.
constexpr int kWorkFloats = 3;
constexpr int kWorkInts = 5;

}  // namespace vertex
