#include "workflows/check/referee.h"

#include "base/installation.h"
#include "base/json.h"
#include "base/shell.h"

namespace assay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ruling, values, detail, is_the_launchs_fault)

namespace {

// For a duel that blames nobody.
Ruling ruling_of(const Duel& duel) {
  if (duel.result == Duel::Result::kAgreed) return {KernelRecord::kAgrees};
  return {.detail = duel.detail, .is_the_launchs_fault = duel.result == Duel::Result::kLaunchIsWrong};
}

}  // namespace

Referee::Party Referee::as_built(const Contestant& contestant) const {
  return {contestant.build, contestant.command.is_optimised(), contestant.builder.toolchain.name};
}

Referee::Party Referee::at_the_other_level(Contestant& contestant) const {
  const UnitCommand other = contestant.command.at_the_other_level();
  if (!contestant.at_the_other_level)
    contestant.at_the_other_level = contestant.builder.build(unit_, other, contestant.scratch / "other");
  return {*contestant.at_the_other_level, other.is_optimised(),
          fmt::format("{}'s {}optimised build", contestant.builder.toolchain.name,
                      other.is_optimised() ? "" : "un")};
}

Duel Referee::duel(const Party& reference, const Party& challenger) const {
  const Build& build = reference.build;
  const std::string obstacle = !build.is_built()                   ? "failed: " + build.reason
                               : !build.why_not_executable.empty() ? "cannot run: " + build.why_not_executable
                               : !build.facts.symbols.contains(kernel_) ? "has no such kernel"
                                                                        : "";
  if (!obstacle.empty()) return {Duel::Result::kUnsupported, reference.title + " " + obstacle};
  const auto side_of = [&](const Party& party) {
    return Duel::Side{party.build.module, party.build.facts.symbols.at(kernel_), party.is_optimised};
  };
  return Duel::between(side_of(reference), side_of(challenger), *launch_);
}

Ruling Referee::blame(const std::string& detail, const Party& one, const Party& other) const {
  Strings steps{"cd " + shell_word(launch_->context.folder.string())};
  for (const Party* party : {&one, &other}) {
    const std::string module = read_bytes(party->build.module);
    const fs::path copy = evidence_ / (hash_text(module).substr(0, 12) +
                                       (unit_.target.back_end == BackEnd::kNvptx ? ".ptx" : ".hsaco"));
    write_scratch(copy, module);
    steps.push_back(
        shell_command(Strings{installation::executable(), "exec", copy, "--device", simulator_for(copy)} +
                      launch_->options(party->build.facts.symbols.at(kernel_))) +
        "  # " + printable(replace_all(party->title, "\n", " ")));
  }
  return {KernelRecord::kDiffers, detail, "(" + join(steps, "\n ") + "\n)"};
}

// Code that faults only when it is not optimised may do what is undefined to no purpose, such as a stray load
// of a value that it never uses.
Ruling Referee::against_itself() {
  const Party own = as_built(candidate_);
  const Party other = at_the_other_level(candidate_);
  const Duel held = duel(other, own);
  if (held.result == Duel::Result::kReferenceFaulted)
    return {.detail = fmt::format("{} faults: {}", other.title, held.detail)};
  if (held.result != Duel::Result::kDiffered) return ruling_of(held);
  return blame(fmt::format("{}, unlike {}", held.detail, other.title), own, other);
}

std::array<Ruling, 2> Referee::against_the_baseline() {
  const Party own = as_built(candidate_);
  const Party old = as_built(*baseline_);
  const Duel held = duel(old, own);
  if (held.result == Duel::Result::kReferenceFaulted)
    return {against_itself(), blame(fmt::format("{}, unlike {}", held.detail, own.title), old, own)};
  // Only one of the two modules may have an instruction that the simulator lacks.
  if (held.result == Duel::Result::kUnsupported) return {against_itself(), ruling_of(held)};
  if (held.result != Duel::Result::kDiffered) return {ruling_of(held), ruling_of(held)};

  const Party arbiter = at_the_other_level(*baseline_);
  const Ruling agrees{KernelRecord::kAgrees};
  if (duel(arbiter, own).result == Duel::Result::kAgreed)
    return {agrees,
            blame(fmt::format("{}, unlike {} and {}", duel(own, old).detail, own.title, arbiter.title), old,
                  own)};
  const bool is_consistent = against_itself().values == KernelRecord::kAgrees;
  return {blame(fmt::format("{}, unlike {}{}", held.detail, old.title,
                            is_consistent
                                ? "; it computes that at both levels of optimisation, so either may be right"
                                : ""),
                own, old),
          agrees};
}

std::array<Ruling, 2> Referee::rule(const std::string& kernel, const LaunchRecord& launch) {
  kernel_ = kernel;
  launch_ = &launch;
  const bool has_rival =
      baseline_ != nullptr && baseline_->build.is_built() && baseline_->build.facts.symbols.contains(kernel);
  const Strings key{candidate_.build.identity, has_rival ? baseline_->build.identity : "alone", kernel,
                    launch.identity};
  const bool can_be_kept = !contains(key, "");
  if (const auto kept = can_be_kept ? cache_.find(key) : std::nullopt) return parse_json(*kept);
  std::array rulings = has_rival ? against_the_baseline() : std::array{against_itself(), Ruling{}};
  // A difference is shown again each time, with its modules. A time limit may not be met again.
  const auto is_lasting = [](const Ruling& ruling) {
    return ruling.values != KernelRecord::kDiffers && !mentions(ruling.detail, " s to simulate");
  };
  if (can_be_kept && std::ranges::all_of(rulings, is_lasting)) cache_.keep(key, json_text(rulings, -1));
  return rulings;
}

}  // namespace assay
