#pragma once

#include "base/json.h"
#include "model/results.h"

namespace assay {

// The run times among `results` as Google Benchmark reports them, with a benchmark for each kernel and peer.
Json in_google_format(const Results& results);

}  // namespace assay
