#pragma once

// CCCL 3.2 marks some deduction guides as __host__, which clang refuses on purpose from version 22 on. The
// library is at fault (NVIDIA/cccl#7896). What has no mark is for the host too, so it is read without that
// one.
#include <cuda/std/version>
#pragma push_macro("_CCCL_HOST")
#undef _CCCL_HOST
#define _CCCL_HOST
#include <cuda/std/string_view>
#pragma pop_macro("_CCCL_HOST")
