#include "support/statistics.h"

#include <algorithm>

namespace assay {

double median(Samples samples) {
  std::ranges::sort(samples);
  return (samples.at((samples.size() - 1) / 2) + samples.at(samples.size() / 2)) / 2;
}

}  // namespace assay
