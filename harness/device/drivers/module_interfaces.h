#pragma once

#include "device/interface.h"

// Of the formats that are no ELF files. Both give what they could read, and leave the rest to a validator.
namespace assay {

ModuleInterface interface_of_ptx(std::string_view text);
ModuleInterface interface_of_spirv(std::string_view bytes);

}  // namespace assay
