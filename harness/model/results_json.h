#pragma once

#include "base/json.h"
#include "model/results.h"

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bug, id, report, kind, cause, affects, signatures)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FailedCell, name, kind, detail, file, output, bug)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(KernelRecord, name, symbol, values, detail)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Profile, passes, functions, stacks)

void to_json(Json& json, const TestInfo& test);
void from_json(const Json& json, TestInfo& test);
void to_json(Json& json, const Execution& execution);
void from_json(const Json& json, Execution& execution);
void to_json(Json& json, const TestResult& test);
void from_json(const Json& json, TestResult& test);

}  // namespace assay
