#pragma once

#include <elf.h>

#include "sim/amdgpu/program.h"

// AMDGPU's ELF files.
namespace assay {

// By name, from the metadata alone. Throws KernelFault if that is malformed.
std::map<std::string, sim::amdgpu::Kernel> kernels_in_code_object(std::string_view bytes);

std::map<std::string, Elf64_Sym> variables_in_code_object(std::string_view bytes);

// Such as "gfx90a", or "" if the metadata does not say.
std::string processor_of_code_object(std::string_view bytes);

// Where the file of a linked one holds that address of its image.
std::optional<std::size_t> offset_in_code_object(std::string_view bytes, sim::Bits address);

// Of a linked one: all but its processor and its listing. Throws KernelFault.
sim::amdgpu::Program load_code_object(std::string_view bytes);

}  // namespace assay
