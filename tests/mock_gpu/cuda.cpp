#include <cuda.h>

#include <bit>

#include "device/drivers/gpu_driver.h"
#include "pretend.h"

using assay::GpuDriver;
using namespace pretend;

static_assert(GpuDriver::kInvalidValue == CUDA_ERROR_INVALID_VALUE &&
              GpuDriver::kNotFound == CUDA_ERROR_NOT_FOUND);
static_assert(GpuDriver::kOutOfMemory == CUDA_ERROR_OUT_OF_MEMORY);
static_assert(std::ranges::includes(
    GpuDriver::kFaultsOfTheModule,
    std::array<int, 15>{CUDA_ERROR_INVALID_IMAGE, CUDA_ERROR_INVALID_PTX, CUDA_ERROR_INVALID_SOURCE,
                        CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND, CUDA_ERROR_SHARED_OBJECT_INIT_FAILED,
                        CUDA_ERROR_ILLEGAL_ADDRESS, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES,
                        CUDA_ERROR_LAUNCH_TIMEOUT, CUDA_ERROR_ASSERT, CUDA_ERROR_HARDWARE_STACK_ERROR,
                        CUDA_ERROR_ILLEGAL_INSTRUCTION, CUDA_ERROR_MISALIGNED_ADDRESS,
                        CUDA_ERROR_INVALID_ADDRESS_SPACE, CUDA_ERROR_INVALID_PC, CUDA_ERROR_LAUNCH_FAILED}));
static_assert(GpuDriver::kFaultsOfTheModule.back() == CUDA_ERROR_TENSOR_MEMORY_LEAK);

namespace {
CUcontext current = nullptr;
}

extern "C" {

CUresult cuInit(unsigned) { return CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return ordinal == 0 ? give<CUresult>(device, 0) : CUDA_ERROR_INVALID_DEVICE;
}
CUresult cuDeviceGetName(char* name, int, CUdevice) { return copy<CUresult>(name, "Mock", 5); }
CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice) { return give<CUresult>(context, &current); }
CUresult cuCtxSetCurrent(CUcontext context) { return give<CUresult>(&current, context); }

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
  if (attribute == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK)
    return give<CUresult>(value, kSharedBytes);
  if (attribute == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)
    return give<CUresult>(value, kSharedBytesOnRequest);
  if (attribute == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) return give<CUresult>(value, kMultiprocessors);
  if (attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
    return give<CUresult>(value, setting("MOCK_SM", 86) / 10);
  if (attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)
    return give<CUresult>(value, setting("MOCK_SM", 86) % 10);
  return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  if (current == nullptr) return CUDA_ERROR_INVALID_CONTEXT;
  if (const int error = setting("MOCK_LOAD_ERROR")) return static_cast<CUresult>(error);
  return std::memcmp(image, "\177ELF", 4) == 0 ||
                 std::strstr(static_cast<const char*>(image), ".target") != nullptr
             ? give<CUresult>(module, image)
             : CUDA_ERROR_INVALID_PTX;
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule, const char* name) {
  return find(name) != nullptr ? give<CUresult>(function, find(name)) : CUDA_ERROR_NOT_FOUND;
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* bytes, CUmodule, const char* name) {
  *bytes = sizeof launches;
  return std::string(name) == "launches" ? give<CUresult>(address, &launches) : CUDA_ERROR_NOT_FOUND;
}

CUresult cuFuncGetParamInfo(CUfunction, size_t index, size_t*, size_t* size) {
  return index < kParameterSizes.size() ? give<CUresult>(size, kParameterSizes[index])
                                        : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) return CUDA_ERROR_INVALID_VALUE;
  return give<CUresult>(&reinterpret_cast<Function*>(function)->most_dynamic_shared, value);
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  return give<CUresult>(address, std::malloc(bytes));
}
CUresult cuMemFree(CUdeviceptr address) { return std::free(std::bit_cast<void*>(address)), CUDA_SUCCESS; }
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  return copy<CUresult>(std::bit_cast<void*>(to), from, bytes);
}
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return copy<CUresult>(to, std::bit_cast<void*>(from), bytes);
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void** arguments, void** extra) {
  if (const int error = setting("MOCK_LAUNCH_ERROR")) return static_cast<CUresult>(error);
  const auto* kernel = reinterpret_cast<Function*>(function);
  if (block_x * block_y * block_z > kMostThreads || shared_bytes > kernel->most_dynamic_shared ||
      stream != nullptr || extra != nullptr)
    return CUDA_ERROR_INVALID_VALUE;
  return launch(kernel, {grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes}, arguments),
         CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return flags == CU_EVENT_DEFAULT ? give<CUresult>(event, &current) : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuEventRecord(CUevent, CUstream) { return CUDA_SUCCESS; }
CUresult cuEventSynchronize(CUevent) { return has_faulted ? CUDA_ERROR_ILLEGAL_ADDRESS : CUDA_SUCCESS; }

// The harness calls the first version, which every driver has; CUDA 13's header renames it.
#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float* milliseconds, CUevent, CUevent) { return give<CUresult>(milliseconds, 1); }

CUresult cuGetErrorName(CUresult error, const char** name) {
  return error == CUDA_ERROR_ILLEGAL_ADDRESS ? give<CUresult>(name, "CUDA_ERROR_ILLEGAL_ADDRESS")
                                             : CUDA_ERROR_INVALID_VALUE;
}
}
