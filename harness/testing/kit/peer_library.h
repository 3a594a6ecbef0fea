#pragma once

#include <optional>

#include "base/installation.h"
#include "device/library.h"

namespace assay {

// The folder of the pinned package that a family names for its peers.
inline constexpr const char* kPeerPackageVariable = "ASSAY_PEER_PACKAGE";
// Where a peer may keep what is slow to find out about this machine.
inline constexpr const char* kPeerCacheVariable = "ASSAY_PEER_CACHE";

// The pinned copy, or else the system's. Nothing if there is neither, or if the device's memory is not the
// host's.
inline std::optional<Library> peer_library(const Device& device, const std::string& file) {
  if (!device.traits().one_item_groups) return std::nullopt;
  const fs::path package = installation::setting(kPeerPackageVariable);
  const Library library({package.empty() ? file : (package / "lib" / file).string(), file});
  return library ? std::optional(library) : std::nullopt;
}

}  // namespace assay
