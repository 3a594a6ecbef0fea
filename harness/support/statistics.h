#pragma once

#include <vector>

namespace assay {

using Samples = std::vector<double>;

double median(Samples samples);

}  // namespace assay
