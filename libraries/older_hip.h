#pragma once
#pragma clang system_header

// The pinned headers of HIP are older than the pinned device libraries and than most toolchains. This is what
// they take from those, and no longer find. It is included before any HIP source that is given these headers.

#include <hip/amd_detail/device_library_decls.h>

// Until LLVM 23, clang's own headers declared these functions, and so HIP's leave them out under clang.
#if __clang_major__ >= 23
#pragma push_macro("__CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__")
#undef __CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__
#include <hip/amd_detail/hip_fp16_math_fwd.h>
#pragma pop_macro("__CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__")
extern "C" {
__device__ __attribute__((const)) double __ocml_ceil_f64(double);
__device__ __attribute__((const)) double __ocml_floor_f64(double);
__device__ __attribute__((const)) double __ocml_rint_f64(double);
__device__ __attribute__((const)) float __ockl_fdot2(__2f16, __2f16, float, bool);
}
#endif

#define __llvm_amdgcn_rcp_f16 __builtin_amdgcn_rcph
#define __llvm_amdgcn_rcp_2f16(pair) (1 / static_cast<_Float16_2>(pair))

#define ASSAY_FENCE_IN(SCOPE)                        \
  if (order == __memory_order_release) {             \
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, SCOPE); \
  } else if (order == __memory_order_acquire) {      \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, SCOPE); \
  } else {                                           \
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, SCOPE); \
  }

extern "C" __device__ inline void __atomic_work_item_fence(__cl_mem_fence_flags, __memory_order order,
                                                           __memory_scope scope) {
  if (scope == __memory_scope_work_group) {
    ASSAY_FENCE_IN("workgroup")
  } else if (scope == __memory_scope_device) {
    ASSAY_FENCE_IN("agent")
  } else {
    ASSAY_FENCE_IN("")
  }
}
#undef ASSAY_FENCE_IN
