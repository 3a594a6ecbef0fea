#pragma once

#include <map>

#include "toolchain/crashes/crash_parser.h"

namespace assay {

// Finds the crashes in a log of any size, in bounded memory, and groups them by fingerprint.
class LogScanner {
 public:
  struct Group {
    Crash first;
    std::size_t count = 1;
  };

  static constexpr std::size_t kMostGroups = 200;

  LogScanner();
  LogScanner(const LogScanner&) = delete;
  LogScanner& operator=(const LogScanner&) = delete;

  // The pieces may end anywhere.
  void feed(std::string_view bytes);
  // In the order of their first crashes.
  std::vector<Group> finish();

  // Crashes that would have opened a group beyond the last.
  std::size_t left_out() const { return left_out_; }

 private:
  void scan(bool is_at_end);
  void skip_to(std::size_t position);
  void add(Crash crash);

  CrashParser parser_;
  std::string pending_;
  std::size_t at_ = 0;  // In pending_, the start of line `line_`.
  std::size_t line_ = 1;
  std::vector<Group> groups_;
  std::map<std::string, std::size_t> places_;
  std::size_t left_out_ = 0;
};

// The first crash in a tool's output. A rejection is none.
std::optional<Crash> crash_in(std::string_view output);

}  // namespace assay
