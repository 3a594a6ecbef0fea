#pragma once

#include "base/text.h"
#include "model/version.h"

namespace assay {

// The releases that have a bug: "llvm >=21 <22, dpcpp >=2025.3", or "none". A range such as
// "llvm >=19 with assertions" is of a bug that a release build gets away with.
class Affects {
 public:
  // Throws Error, also for a product that is not among `products`, if those are given.
  static Affects parse(std::string_view text, const Strings& products = {});

  bool includes(const Products& products, bool has_assertions = false) const;
  // For a toolchain that it includes: "llvm 22", "the llvm after 21.1.0", or "" if no release has a fix.
  std::string first_fix(const Products& products, bool has_assertions = false) const;
  bool is_none() const { return ranges_.empty(); }
  bool names_assertions() const { return std::ranges::any_of(ranges_, &Range::needs_assertions); }
  const std::string& text() const { return text_; }

 private:
  struct Bound {
    std::string relation;
    Version version;

    bool admits(const Version& candidate) const;
  };

  struct Range {
    std::string product;
    std::vector<Bound> bounds;
    bool needs_assertions = false;

    bool includes(const Products& products, bool has_assertions) const;
  };

  static Range parse_range(const std::string& text, const Strings& products);

  std::string text_;
  std::vector<Range> ranges_;
};

}  // namespace assay
