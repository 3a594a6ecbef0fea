#include "device/buffer.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t kGuardBytes = 256;

}  // namespace

std::string poison_bytes(std::size_t count) {
  std::string bytes("\xF5\xFF");
  while (bytes.size() < count) bytes += bytes;
  bytes.resize(count);
  return bytes;
}

RawBuffer::RawBuffer(Device& device, std::string_view contents)
    : bytes_(contents.size()), memory_(device.allocate(bytes_ + kGuardBytes)) {
  write(contents);
}

void RawBuffer::write(std::string_view contents) {
  if (contents.size() != bytes_) throw std::logic_error("a buffer is written whole");
  std::string guarded;
  guarded.reserve(bytes_ + kGuardBytes);
  memory_->write(guarded.append(contents).append(poison_bytes(kGuardBytes)).data());
}

std::string RawBuffer::read() const {
  std::string bytes(bytes_ + kGuardBytes, '\0');
  memory_->read(bytes.data());
  if (!bytes.ends_with(poison_bytes(kGuardBytes))) {
    throw KernelFault(fmt::format("the kernel wrote past the end of a buffer of {} bytes", bytes_));
  }
  bytes.resize(bytes_);
  return bytes;
}

}  // namespace assay
