#pragma once

#include "model/change.h"
#include "workflows/compile_time/measure.h"

namespace assay {

// The counter of one session, and how far its counts can be believed.
class ChosenCounter {
 public:
  // It counts nothing, and its name is "".
  ChosenCounter() = default;

  // `asked` is as for --counter, or "" for the fastest that works. Throws Error.
  explicit ChosenCounter(const std::string& asked);

  const std::string& name() const { return name_; }

  // Unlike the hardware, which counts while a compile is timed.
  bool counts_apart() const { return name_ == kOwnCounter || name_ == kCachegrind; }
  Measurement count(const Compile& compile, const CountRequest& request) const;

  // Says whether there is a slower one to try, which it then is.
  bool fall_back();

  // The profile and the heap, where our own counter has not given them already. Empty if it cannot.
  bool profiles_apart() const { return own_ && name_ != kOwnCounter; }
  Measurement profile(const Compile& compile, const CountRequest& request) const;

  // Whether a slowdown may be the work of the heap's layout, and is worth counting in another.
  bool is_in_doubt(const Change& change, double threshold, int layouts) const;

 private:
  std::string name_;
  bool was_asked_for_ = false;
  std::optional<OwnCounter> own_;
  std::optional<Cachegrind> cachegrind_;
};

}  // namespace assay
