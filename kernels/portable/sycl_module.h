#pragma once

#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>
#include <utility>

#include "sycl_interface.h"

// The host side of a SYCL module: see sycl_interface.h.
namespace assay {
namespace {

std::string sycl_error;

// Never destroyed: the runtime may be gone by the time that static destructors run.
sycl::queue& sycl_queue() {
  static auto* queue = new sycl::queue(sycl::property::queue::enable_profiling{});
  return *queue;
}

// Exceptions stay on this side, whose C++ library may not be the harness's.
template <typename Call>
auto guarded(Call call) -> decltype(call()) {
  sycl_error.clear();
  try {
    return call();
  } catch (const std::exception& failure) {
    sycl_error = failure.what();
    return decltype(call())();
  }
}

SyclDeviceInfo open_sycl_device() {
  namespace info = sycl::info::device;
  const sycl::device device = sycl_queue().get_device();
  static const std::string name = device.get_info<info::name>() + " (" +
                                  device.get_platform().get_info<sycl::info::platform::name>() + ")";
  return {name.c_str(), std::min<std::size_t>(device.get_info<info::local_mem_size>(), SHARED_BYTES),
          static_cast<int>(device.get_info<info::max_compute_units>()), device.has(sycl::aspect::fp64)};
}

template <int Dimensions>
sycl::nd_range<Dimensions> range_of(const SyclLaunch& launch) {
  if constexpr (Dimensions == 3) {
    const sycl::range<3> items(launch.items_z, launch.items_y, launch.items);
    return {sycl::range<3>(launch.groups_z, launch.groups_y, launch.groups) * items, items};
  } else {
#pragma clang diagnostic push
#pragma clang diagnostic ignored \
    "-Wdeprecated-declarations"  // Offsets are what the pass in intel-3271 is for.
    return {launch.groups * launch.items, launch.items, launch.offset};
#pragma clang diagnostic pop
  }
}

template <typename Name, auto Body, int Dimensions, typename... Parameters>
double submit_with(const SyclLaunch& launch, Parameters... arguments) {
  const sycl::nd_range<Dimensions> range = range_of<Dimensions>(launch);
  sycl::event done = sycl_queue().submit([&](sycl::handler& handler) {
    handler.parallel_for<Name>(range, [=](sycl::nd_item<Dimensions>) { Body(arguments...); });
  });
  done.wait_and_throw();
  namespace times = sycl::info::event_profiling;
  return (done.get_profiling_info<times::command_end>() - done.get_profiling_info<times::command_start>()) /
         1e9;
}

template <typename Name, auto Body, int Dimensions, typename... Parameters, std::size_t... Index>
double unpack(const SyclLaunch& launch, std::index_sequence<Index...>) {
  return submit_with<Name, Body, Dimensions>(launch,
                                             *static_cast<const Parameters*>(launch.arguments[Index])...);
}

template <typename Name, auto Body, std::size_t... Items, typename... Parameters>
double submit(const SyclLaunch& launch, void (*)(Parameters...)) {
  return guarded([&] {
    if (launch.items * launch.items_y * launch.items_z != (Items * ...) ||
        launch.argument_count != sizeof...(Parameters)) {
      throw std::invalid_argument("it takes groups of " + std::to_string((Items * ...)) + " and " +
                                  std::to_string(sizeof...(Parameters)) + " arguments");
    }
    return unpack<Name, Body, sizeof...(Items), Parameters...>(launch,
                                                               std::index_sequence_for<Parameters...>());
  });
}

}  // namespace
}  // namespace assay

extern "C" const assay::SyclRuntime* assay_sycl_runtime() {
  using namespace assay;
  static const SyclRuntime runtime{
      [] { return guarded(open_sycl_device); },
      [](std::size_t bytes) { return guarded([&] { return sycl::malloc_device(bytes, sycl_queue()); }); },
      [](void* memory) { guarded([&] { sycl::free(memory, sycl_queue()); }); },
      [](void* to, const void* from, std::size_t bytes) {
        guarded([&] { sycl_queue().memcpy(to, from, bytes).wait_and_throw(); });
      },
      [] { return sycl_error.c_str(); }};
  return &runtime;
}
