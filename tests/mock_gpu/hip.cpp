#define __HIP_PLATFORM_AMD__  // NOLINT(bugprone-reserved-identifier)
#include <hip/hip_runtime_api.h>

#include "device/drivers/gpu_driver.h"
#include "pretend.h"

// As the headers do from ROCm 6 on.
#ifndef hipGetDeviceProperties
#define hipGetDeviceProperties hipGetDevicePropertiesR0600
#endif

using assay::GpuDriver;
using namespace pretend;

static_assert(GpuDriver::kInvalidValue == hipErrorInvalidValue && GpuDriver::kNotFound == hipErrorNotFound);
static_assert(GpuDriver::kOutOfMemory == hipErrorOutOfMemory);
static_assert(GpuDriver::kInvalidConfiguration == hipErrorInvalidConfiguration);
static_assert(std::ranges::includes(
    GpuDriver::kFaultsOfTheModule,
    std::array<int, 11>{hipErrorInvalidDeviceFunction, hipErrorInvalidImage, hipErrorInvalidKernelFile,
                        hipErrorInvalidSource, hipErrorSharedObjectSymbolNotFound,
                        hipErrorSharedObjectInitFailed, hipErrorIllegalAddress, hipErrorLaunchOutOfResources,
                        hipErrorLaunchTimeOut, hipErrorAssert, hipErrorLaunchFailure}));
static_assert(sizeof(hipDeviceProp_t) < 8192, "the harness gives it that much room");

extern "C" {

hipError_t hipInit(unsigned) { return hipSuccess; }
hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return ordinal == 0 ? give<hipError_t>(device, 0) : hipErrorInvalidDevice;
}
hipError_t hipRuntimeGetVersion(int* version) {
  return give<hipError_t>(version, setting("MOCK_ROCM", 60342131));
}
hipError_t hipSetDevice(int) { return hipSuccess; }
hipError_t hipDeviceGetName(char* name, int, hipDevice_t) { return copy<hipError_t>(name, "Mock", 5); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int) {
  *properties = {};
  return copy<hipError_t>(properties->gcnArchName, "gfx90a:sramecc+:xnack-", 23);
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int) {
  if (attribute == hipDeviceAttributeMaxSharedMemoryPerBlock) return give<hipError_t>(value, kSharedBytes);
  if (attribute == hipDeviceAttributeMultiprocessorCount) return give<hipError_t>(value, kMultiprocessors);
  return hipErrorInvalidValue;
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  if (const int error = setting("MOCK_LOAD_ERROR")) return static_cast<hipError_t>(error);
  return std::memcmp(image, "\177ELF", 4) == 0 ? give<hipError_t>(module, image) : hipErrorInvalidImage;
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t, const char* name) {
  return find(name) != nullptr ? give<hipError_t>(function, find(name)) : hipErrorNotFound;
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* bytes, hipModule_t, const char* name) {
  *bytes = sizeof launches;
  return std::string(name) == "launches" ? give<hipError_t>(address, &launches) : hipErrorNotFound;
}

hipError_t hipMalloc(void** address, size_t bytes) { return give<hipError_t>(address, std::malloc(bytes)); }
hipError_t hipFree(void* address) { return std::free(address), hipSuccess; }
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, void* from, size_t bytes) {
  return copy<hipError_t>(to, from, bytes);
}
hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
  return copy<hipError_t>(to, from, bytes);
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                 hipStream_t stream, void** arguments, void** extra) {
  if (const int error = setting("MOCK_LAUNCH_ERROR")) return static_cast<hipError_t>(error);
  if (block_x * block_y * block_z > kMostThreads) return hipErrorInvalidConfiguration;
  if (stream != nullptr || extra != nullptr) return hipErrorInvalidValue;
  return launch(reinterpret_cast<Function*>(function),
                {grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes}, arguments),
         hipSuccess;
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return flags == hipEventDefault ? give<hipError_t>(event, &has_faulted) : hipErrorInvalidValue;
}
hipError_t hipEventRecord(hipEvent_t, hipStream_t) { return hipSuccess; }
hipError_t hipEventSynchronize(hipEvent_t) { return has_faulted ? hipErrorIllegalAddress : hipSuccess; }
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t, hipEvent_t) {
  return give<hipError_t>(milliseconds, 1);
}
const char* hipGetErrorName(hipError_t error) {
  return error == hipErrorIllegalAddress ? "hipErrorIllegalAddress" : "hipErrorUnknown";
}
}
