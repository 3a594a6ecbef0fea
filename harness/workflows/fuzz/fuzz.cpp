#include "workflows/fuzz/fuzz.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "device/registry.h"
#include "testing/generated/draft.h"
#include "testing/suite.h"
#include "toolchain/crashes/crash.h"
#include "toolchain/features.h"
#include "workflows/fuzz/known_bugs.h"
#include "workflows/fuzz/random_program.h"
#include "workflows/fuzz/shrinker.h"

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sighting, seed, kind, detail, operations, size, file, bug, cause)

namespace {

using generated::Finding;
using generated::Program;
using generated::Variant;

// So many neighbouring seeds have one variant, and share a module. PoCL takes longer to start than to compile
// a hundred programs.
std::uint64_t batch_for(const Variant& variant) { return variant.back_end == BackEnd::kSpirv ? 200 : 50; }

std::vector<Variant> variants_for(const Toolchain& toolchain, const FuzzOptions& options) {
  std::vector<Variant> chosen = generated::variants();
  std::erase_if(chosen, [&](const Variant& variant) { return name_of(variant.language) != options.target; });
  const std::string back_end = name_of(chosen.at(0).back_end);
  if (const std::string lack = first_lack(toolchain, {"llc", back_end}); !lack.empty())
    throw Error("fuzzing {} with {} {}", options.target, toolchain.name, lack);
  if (!options.arch.empty()) {
    if (chosen.front().processor.empty() || back_end_of(options.arch) != chosen.front().back_end ||
        !is_feature(options.arch))
      throw Error("'{}' is no processor of the target {}", options.arch, options.target);
    for (Variant& variant : chosen) variant.processor = options.arch;
  }
  const std::string first = chosen.front().processor;
  std::erase_if(chosen, [&](const Variant& variant) {
    return (!first.empty() && !has_feature(toolchain, variant.processor)) ||
           (variant.runs_opt && !has_feature(toolchain, "opt"));
  });
  if (chosen.empty()) throw Error("{} has no support for {}", toolchain.name, first);
  return chosen;
}

// Programs that do not build have one cause if their messages say the same; others if their operations are.
std::string cause_of(const Finding& finding, const Program* shrunk) {
  std::string message = finding.is_wrong_code() ? "" : generated::gist_of(finding);
  if (is_distinctive(message) || shrunk == nullptr) return message;
  std::set<std::string> names;
  for (const generated::Node* node : shrunk->all_nodes()) {
    if (node->operation != nullptr) names.insert(node->operation->name);
  }
  return fmt::format("{} {}", message, fmt::join(names, "+"));
}

class Campaign {
 public:
  Campaign(const Toolchain& toolchain, const FuzzOptions& options)
      : toolchain_(toolchain), options_(options), variants_(variants_for(toolchain, options)) {
    report_.device = options.device.empty() ? variants_.front().device() : options.device;
    if (const ModuleFormat* format = variants_.front().format()) check_device_choice(*format, report_.device);
    const std::vector<Case> cases = load_corpus(options.case_folders);
    for (const Variant& variant : variants_) known_.try_emplace(variant.name(), cases, toolchain, variant);
    // No program comes twice, so PoCL's cache would only fill the disk.
    setenv("POCL_KERNEL_CACHE", "0", /*replace=*/0);
    // The generator's tables are made here once, and not in each worker.
    generated::random_program(0, variants_.front().dialect(toolchain.llvm_major()),
                              [](const auto&) { return false; });
  }

  FuzzReport run() {
    constexpr std::size_t kEndless = 100'000'000;
    const std::size_t count = options_.count.value_or(options_.seconds ? kEndless : FuzzOptions::kUsualCount);
    const std::uint64_t end = options_.seed + count;
    if (end + batch_ < options_.seed) throw Error("the seed {} is too large", options_.seed);
    const std::uint64_t first_batch = options_.seed / batch_;
    const auto start_of = [&](std::size_t batch) {
      return std::clamp((first_batch + batch) * batch_, options_.seed, end);
    };
    Progress progress("Programs");
    const Stopwatch stopwatch;
    run_in_parallel(
        ((end - 1) / batch_) + 1 - first_batch, options_.jobs,
        [&](std::size_t batch) { return json_text(examine(start_of(batch), start_of(batch + 1))); },
        [&](std::size_t /*batch*/, const std::string& answer) {
          record(parse_json(answer));
          const double of_time = options_.seconds ? stopwatch.seconds() / *options_.seconds : 0;
          if (options_.seconds) progress.advance_share(std::min(of_time, 1.0));
          if (!options_.seconds)
            progress.advance(static_cast<double>(report_.programs), static_cast<double>(count));
          return of_time < 1;
        });
    for (auto& [cause, sightings] : report_.by_cause)
      std::ranges::sort(sightings, {}, [](const Sighting& one) { return std::pair(one.size, one.seed); });
    return report_;
  }

 private:
  // In a worker.
  Json examine(std::uint64_t first, std::uint64_t end) {
    generated::Examiner examiner{.variant = generated::choose_variant(variants_, first / batch_),
                                 .llc = toolchain_.commands.at("llc"),
                                 .llvm = toolchain_.llvm_major(),
                                 .device = options_.device};
    if (examiner.variant.runs_opt) examiner.opt = toolchain_.commands.at("opt");
    generated::KnownBugs& known = known_.at(examiner.variant.name());
    std::vector<Program> programs;
    for (std::uint64_t seed = first; seed < end; ++seed)
      programs.push_back(generated::random_program(
          seed, examiner.dialect(), [&](const auto& node) { return known.has_failing_cell(node); }));
    const std::vector<Finding> findings = examiner.examine(programs);
    std::vector<Sighting> sightings;
    for (std::size_t index = 0; index < programs.size(); ++index) {
      const Finding& finding = findings[index];
      sightings.push_back(finding.disagrees() ? study(programs[index], finding, examiner)
                                              : Sighting{first + index, finding.kind, finding.detail});
    }
    return {{"sightings", sightings}, {"unvalidated", examiner.unvalidated}};
  }

  Sighting study(Program program, Finding finding, const generated::Examiner& examiner) {
    const generated::KnownBugs& known = known_.at(examiner.variant.name());
    std::string bug = known.by_signature(finding);
    // One small program is enough for a message that tells its cause.
    if (bug.empty() && !report_.by_cause.contains(cause_of(finding, nullptr)))
      generated::shrink(program, finding, examiner);
    if (bug.empty()) bug = known.by_operations(program, finding);
    const fs::path file = fs::path(options_.out) / (program.name + ".ll");
    write_scratch(file, generated::draft_of(program, finding, examiner.variant, examiner.llvm));
    const std::string cause = bug.empty() ? cause_of(finding, &program) : bug;
    report_.by_cause.try_emplace(cause);  // In this worker's copy.
    return {
        program.seed, finding.kind, finding.detail, generated::operations_in(program), program.body.size(),
        file,         bug,          cause};
  }

  void record(const Json& answer) {
    if (const std::string why = answer.at("unvalidated"); !why.empty())
      report_.remarks.insert(
          fmt::format("The {} was not validated: {}", variants_.front().output_name(), why));
    for (const Sighting& sighting : answer.at("sightings").get<std::vector<Sighting>>()) {
      ++report_.programs;
      ++report_.counts[sighting.kind];
      if (sighting.kind == Finding::Kind::kUnsupported)
        report_.unexecuted[sighting.detail].push_back(sighting);
      if (!sighting.file.empty()) report_.by_cause[sighting.cause].push_back(sighting);
    }
  }

  const Toolchain& toolchain_;
  const FuzzOptions& options_;
  std::vector<Variant> variants_;
  std::uint64_t batch_ = batch_for(variants_.front());
  std::map<std::string, generated::KnownBugs> known_;  // By the variant's name.
  FuzzReport report_;
};

}  // namespace

FuzzReport fuzz(const Toolchain& toolchain, const FuzzOptions& options) {
  return Campaign(toolchain, options).run();
}

}  // namespace assay
