#include "workflows/prove/proof.h"

#include "model/summary.h"
#include "testing/run/lit.h"

namespace assay {
namespace {

char symbol_of(Outcome outcome) { return std::string_view(".KFC! ").at(static_cast<std::size_t>(outcome)); }

// A proven case must have been seen to fail, and a guarded one to run.
bool is_borne_out(const Proof& proof, std::size_t row) {
  const Outcome wanted = proof.cases[row].bug->is_guarded() ? Outcome::kPass : Outcome::kKnown;
  return std::ranges::any_of(
      proof.columns, [&](const Proof::Column& column) { return column.tests[row].outcome == wanted; });
}

// The catalog has no release of some products, such as GCC.
bool is_beyond_the_catalog(const Proof& proof, const Case& item) {
  std::set<std::string> products;
  for (const std::string& release : proof.left_out) products.insert(Release{release}.product());
  for (const Proof::Column& column : proof.columns) products.insert(column.toolchain.main_product().first);
  const Strings named = Regex(R"((?:^|,) *([\w-]+))").capture_all(item.affects.text());
  return !item.bug->is_guarded() && std::ranges::find_first_of(named, products) == named.end();
}

// No release of the catalog has assertions, and the older ones were built without some back ends.
bool awaits_another_build(const Proof& proof, const Case& item) {
  bool has_met_the_range = false;
  for (const Proof::Column& column : proof.columns) {
    const Toolchain& toolchain = column.toolchain;
    if (!item.affects.includes(toolchain.products, toolchain.assertions)) continue;
    const auto is_lacked = [&](const std::string& back_end) {
      return contains(item.script.needs, back_end) && !toolchain.back_ends.contains(back_end_named(back_end));
    };
    if (std::ranges::none_of(kBackEndNames, is_lacked)) return false;
    has_met_the_range = true;
  }
  return has_met_the_range || item.affects.names_assertions();
}

bool awaits_left_out_release(const Proof& proof, const Case& item) {
  return is_beyond_the_catalog(proof, item) || awaits_another_build(proof, item) ||
         std::ranges::any_of(proof.left_out, [&](const std::string& release) {
           return item.bug->is_guarded() || item.affects.includes(Release{release}.named_products());
         });
}

// Versions are written downwards, part by part, to keep twenty columns within a terminal.
std::string table_head(const Proof& proof) {
  std::string products;
  Strings rows(3);
  std::string previous;
  for (const Proof::Column& column : proof.columns) {
    const std::string& product = column.heading;
    Strings parts = split(column.version, '.');
    parts.resize(rows.size());
    if (product != previous) {
      const std::size_t start = std::max(products.size(), rows.front().size());
      products = fmt::format("{:{}}| {} ", products, start, product);
      for (std::string& row : rows) row = fmt::format("{:{}}|", row, start);
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] += fmt::format(" {:>{}}", parts[row], parts.front().size());
    }
    previous = product;
  }
  return products + "\n" + join(rows, "\n") + "\n";
}

}  // namespace

Proof Proof::conduct(std::vector<Case> cases, const ReleaseChoice& releases, const Strings& given,
                     const RunOptions& options, const fs::path& out, int jobs) {
  const Catalog catalog = Catalog::load(releases);
  Proof proof{std::move(cases)};
  const FolderLock lock(out);
  const auto add_column = [&](Column column, const std::string& name) {
    const Results results =
        run_tests(column.toolchain, tests_of(proof.cases), options, out / name, {jobs, name});
    write_results(results, out / name);
    fmt::print(stderr, "{}: {} known\n", column.toolchain.name,
               std::ranges::count(results.tests, Outcome::kKnown, &TestResult::outcome));
    column.tests = results.tests;
    proof.columns.push_back(column);
  };
  // A mistake in a path is found before the releases are run.
  std::vector<Toolchain> own;
  for (const std::string& path : given) own.push_back(open_toolchain(path));
  for (const Release& release : catalog.releases) {
    if (releases.includes(release)) {
      add_column({release.product(), release.version(), open_toolchain(release.name)}, release.name);
    } else {
      proof.left_out.push_back(release.name);
    }
  }
  for (int number = 0; const Toolchain& toolchain : own)
    add_column({"given", toolchain.record().version, toolchain}, fmt::format("given-{}", ++number));
  return proof;
}

std::string Proof::table() const {
  std::string text = table_head(*this);
  // A row is the line of major versions with each number replaced by a symbol.
  const std::string majors = lines_of(text).at(1);
  for (std::size_t row = 0; row < cases.size(); ++row) {
    auto column = columns.begin();
    for (std::size_t at = 0; at < majors.size(); ++at) {
      const bool ends_version = std::isalnum(majors[at]) != 0 && std::isalnum(majors[at + 1]) == 0;
      text += ends_version ? symbol_of((column++)->tests[row].outcome) : majors[at] == '|' ? '|' : ' ';
    }
    text += fmt::format("  {}{}\n", cases[row].name, cases[row].bug->is_guarded() ? " (guarded)" : "");
  }
  return text + "\n. pass   K known   F fixed   C changed   ! fail   blank: unsupported\n";
}

Strings Proof::disagreements() const {
  Strings found;
  for (std::size_t row = 0; row < cases.size(); ++row) {
    for (const Column& column : columns) {
      const TestResult& test = column.tests[row];
      const bool agrees = test.outcome == Outcome::kPass || test.outcome == Outcome::kUnsupported ||
                          (test.outcome == Outcome::kKnown && test.bug->shows_in(test.output));
      if (agrees) continue;
      const bool has_the_bug = test.outcome == Outcome::kFail && test.bug->shows_in(test.output);
      found.push_back(fmt::format(
          "On {}, {}", column.toolchain.name,
          has_the_bug
              ? fmt::format("fail: {}\n  Its SIGNATURE matches, but AFFECTS leaves this release out.\n",
                            cases[row].name)
              : describe_test(test)));
    }
    if (!is_borne_out(*this, row) && !awaits_left_out_release(*this, cases[row])) {
      found.push_back(
          fmt::format("{}: no release {}\n", cases[row].name,
                      cases[row].bug->is_guarded() ? "passes it" : "fails it with its SIGNATURE"));
    }
  }
  return found;
}

Strings Proof::unchecked() const {
  Strings names;
  for (std::size_t row = 0; row < cases.size(); ++row) {
    if (!is_borne_out(*this, row) && awaits_left_out_release(*this, cases[row]))
      names.push_back(cases[row].name);
  }
  return names;
}

}  // namespace assay
