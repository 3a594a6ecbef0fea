#include "sim/core/races.h"

#include <gmock/gmock.h>

namespace assay::sim {
namespace {

// Three strands and one byte.
class Races : public ::testing::Test {
 protected:
  Races() { races.begin_block(3); }

  void read(std::uint16_t strand, bool is_strong = false) {
    races.read({&byte, 1}, {0, strand, is_strong});
    races.judge_reads();
  }
  void write(std::uint16_t strand, bool is_strong = false) {
    races.write({&byte, 1}, {0, strand, is_strong}, /*changes_value=*/true);
    races.judge_reads();
  }
  void synchronise(std::uint16_t from, std::uint16_t to) {
    RaceDetector::Clock clock;
    races.release(from, clock);
    races.acquire(to, clock);
  }

  RaceDetector races{{"thread", [](Site site) { return std::to_string(site); }},
                     [](std::string_view what) { return std::string(what); }};
  RaceDetector::History byte;
};

TEST_F(Races, AWriteRacesWithAnyAccessOfAnother) {
  write(0);
  EXPECT_NO_THROW(read(0));
  EXPECT_THROW(read(1), Fault);
  EXPECT_THROW(write(1), Fault);
}

TEST_F(Races, AWritersOwnReadDoesNotHideAnothers) {
  read(1);
  read(0);
  EXPECT_THROW(write(0), Fault);
}

TEST_F(Races, StrongAccessesRaceOnlyWithPlainOnes) {
  write(0, /*is_strong=*/true);
  EXPECT_NO_THROW(write(1, /*is_strong=*/true));
  EXPECT_THROW(read(2), Fault);
}

TEST_F(Races, StoringTheSameValueIsNoRace) {
  write(0);
  EXPECT_NO_THROW(races.write({&byte, 1}, {.strand = 1}, /*changes_value=*/false));
}

TEST_F(Races, APartialBarrierOrdersItsMembersAndAFullOneAll) {
  write(0);
  synchronise(0, 1);
  EXPECT_NO_THROW(read(1));
  EXPECT_THROW(read(2), Fault);
  races.order_all();
  EXPECT_NO_THROW(write(2));
}

TEST_F(Races, AFlagOrdersOnlyWithAFenceOnEachSide) {
  const std::uint8_t flag = 0;
  write(0);
  races.fence({.strand = 0, .releases = true});
  races.publish({.strand = 0}, {&flag, 1});
  races.observe({.strand = 1}, {&flag, 1});
  EXPECT_THROW(read(1), Fault);
  races.fence({.strand = 1, .acquires = true});
  EXPECT_NO_THROW(read(1));
}

TEST_F(Races, AReaderIsRememberedHoweverOftenOthersComeAfterIt) {
  read(1);
  for (int round = 0; round < 1000; ++round) {
    read(0);
    read(2);
  }
  synchronise(0, 2);
  EXPECT_THROW(write(2), Fault);
  synchronise(1, 2);
  EXPECT_NO_THROW(write(2));
}

TEST_F(Races, EachByteOfAWordRemembersAllWhoReadItWhole) {
  std::vector<RaceDetector::History> word;
  RaceDetector::extend(word, 4);
  for (const std::uint16_t strand : {0, 1}) races.read(word, {.strand = strand});
  races.write({&word[3], 1}, {.strand = 1}, /*changes_value=*/true);
  races.judge_reads();
  EXPECT_THAT(races.first_doubt(), ::testing::HasSubstr("thread 0 read"));
}

TEST_F(Races, TheBytesOfAWordAreApartUntilTheNextBarrier) {
  std::vector<RaceDetector::History> word;
  RaceDetector::extend(word, 4);
  races.write({&word[0], 1}, {.strand = 0}, /*changes_value=*/true);
  EXPECT_NO_THROW(races.write({&word[2], 1}, {.strand = 1}, /*changes_value=*/true));
  EXPECT_THROW(races.write(word, {.strand = 0}, /*changes_value=*/true), Fault);
  races.order_all();
  EXPECT_NO_THROW(races.write(word, {.strand = 2}, /*changes_value=*/true));
  EXPECT_THROW(races.write({&word[1], 1}, {.strand = 0}, /*changes_value=*/true), Fault);
}

}  // namespace
}  // namespace assay::sim
