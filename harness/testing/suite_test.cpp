#include "testing/suite.h"

#include <gmock/gmock.h>

#include "testing/generated/conformance/cells.h"

namespace assay {
namespace {

TEST(Suite, AKernelTestKnowsWhatItIs) {
  const std::vector<assay::Test> tests = load_suite({}, /*full=*/false);
  const auto test = std::ranges::find(tests, "kernels/fft/sycl-nvptx-sm_90-O3", &assay::Test::name);
  ASSERT_NE(test, tests.end());
  EXPECT_THAT(test->target, testing::FieldsAre(Language::kSycl, BackEnd::kNvptx, "sm_90"));
  EXPECT_EQ(std::tie(test->category, test->family, test->level), std::tuple(Category::kKernel, "fft", 3));
  EXPECT_EQ(std::ranges::find(tests, "kernels/fft/cuda-nvcc-sm_90-G", &assay::Test::name)->level, 0);
  EXPECT_EQ(std::ranges::find(tests, "kernels/fft/cpu-O2", &assay::Test::name)->target.back_end,
            BackEnd::kHost);
}

TEST(Suite, AFullRunAddsWhatIsLabelledSo) {
  const std::vector<assay::Test> all = load_suite({}, /*full=*/true);
  const auto added =
      std::ranges::count_if(all, [](const assay::Test& test) { return contains(test.labels, "full"); });
  EXPECT_GT(added, 0);
  EXPECT_EQ(load_suite({}, /*full=*/false).size() + added, all.size());
}

// A pattern that a renaming has left behind would turn its cells into new failures, but only in a full run.
TEST(Suite, EveryPatternForCellsNamesOne) {
  std::map<std::string, Strings> names;
  for (const std::string& cell_class : generated::kCellClasses) {
    for (const generated::Cell& cell : generated::cells_of(cell_class))
      names[cell_class].push_back(cell.name);
  }
  for (const Case& item : load_corpus({})) {
    for (const Case::Casualty& casualty : item.breaks) {
      if (!casualty.tests.starts_with("conformance/")) continue;
      const Regex classes(split(casualty.tests, '/')[1]);
      const Regex cells(casualty.cells);
      const bool is_found = std::ranges::any_of(names, [&](const auto& of_class) {
        return classes.matches_whole(of_class.first) &&
               std::ranges::any_of(of_class.second,
                                   [&](const auto& name) { return cells.matches_whole(name); });
      });
      EXPECT_TRUE(is_found) << item.name << ": " << casualty.cells;
    }
  }
}

}  // namespace
}  // namespace assay
