#pragma once

#include "base/files.h"
#include "device/element_type.h"

// Arrays in files: NumPy's .npy, or the bare bytes. All throw Error.
namespace assay {

Array read_npy(const fs::path& file);
Array read_raw(const fs::path& file, const ElementType& type);

// As .npy if its name ends so, and otherwise raw.
void write_array(const fs::path& file, const Array& array);

}  // namespace assay
