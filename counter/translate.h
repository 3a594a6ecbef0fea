#pragma once

#include "layout.h"

// Copies a program's code, a block at a time as it is reached, and adds what counts it.
namespace assay::counter {

void prepare_translation();

// `jump` is the place of the displacement that led here, which is made to lead to the result; or 0.
Address translation_of(Address original, Address jump = 0);

}  // namespace assay::counter
