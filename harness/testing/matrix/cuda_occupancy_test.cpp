#include "testing/matrix/cuda_occupancy.h"

#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(CudaOccupancy, IsTheLeastThatRegistersSharedMemoryAndBlocksAllow) {
  const auto warps = [](const char* processor, double registers, double shared, std::size_t required = 0,
                        std::size_t most = SIZE_MAX) {
    return cuda_occupancy(processor, {{"registers", registers}, {"shared_memory", shared}}, required, most);
  };
  EXPECT_EQ(warps("sm_90a", 32, 0), 64);
  EXPECT_EQ(warps("sm_90", 33, 0), 48);
  EXPECT_EQ(warps("sm_80", 255, 0), 8);
  EXPECT_EQ(warps("sm_75", 16, 48 << 10, 0, 256), 8);
  EXPECT_EQ(warps("sm_80", 16, 41 << 10, 128),
            12);  // The system's kibibyte leaves no room for a fourth block.
  EXPECT_EQ(warps("sm_86", 16, 0, 32), 16);
  EXPECT_EQ(warps("gfx90a", 16, 0), std::nullopt);
}

}  // namespace
}  // namespace assay
