#include "cli/grammar.h"
#include "device/registry.h"

namespace assay {

Grammar::Grammar(Strings words) : words_(std::move(words)) {
  const auto dashes = std::ranges::find(words_, "--");
  if (dashes != words_.end() && contains(Strings{"sweep", "predicate", "add", "internal"}, words_.front())) {
    foreign_command_.assign(dashes + 1, words_.end());
    words_.erase(dashes, words_.end());
  }
  app_.require_subcommand(0, 1);  // A folder may be named "run".
  app_.set_version_flag("--version", ASSAY_VERSION);
  app_.footer("Exit status: 0 all is well, 1 the toolchain is at fault, 2 the call or the environment is.");
  for (const auto define :
       {define_run, define_check, define_toolchains, define_prove, define_triage, define_sweep,
        define_predicate, define_add, define_exec, define_verify, define_fuzz, define_bundle, define_bench,
        define_comparison, define_qualify, define_ticket, define_history, define_internal})
    define(*this);
}

int Grammar::parse_and_act() {
  try {
    app_.parse(Strings(words_.rbegin(), words_.rend()));
  } catch (const CLI::Success& request) {
    return app_.exit(request);
  } catch (const CLI::ParseError& mistake) {
    throw Error("{} (see --help)", first_line(mistake.what()));
  }
  if (!action_) throw Error("name a command, such as 'assay run' (see --help)");
  return action_();
}

// Of nested commands the innermost acts: CLI11 calls it back first.
CLI::App* Grammar::command(CLI::App& parent, const char* name, const char* purpose,
                           const std::function<int()>& action) {
  return parent.add_subcommand(name, purpose)->callback([this, action] {
    if (!action_) action_ = action;
  });
}

CLI::Validator number_from(double least, double most) {
  const auto check = [=](const std::string& text) {
    double number = 0;
    const bool is_within = CLI::detail::lexical_cast(text, number) && number >= least && number <= most;
    return is_within ? "" : fmt::format("'{}' is not a number from {} to {}", text, least, most);
  };
  return {check, ""};
}

void add_toolchain(CLI::App& parent, std::string& toolchain) {
  parent.add_option("--toolchain", toolchain, "A catalog name or a directory (default: the default release)");
}

void add_case_folders(CLI::App& parent, Strings& folders) {
  parent.add_option("--cases", folders, "A directory of further cases")->type_name("DIR");
}

CLI::Option* add_bundle(CLI::App& parent, std::string& bundle) {
  return parent.add_option("--bundle", bundle, "Take the modules of this bundle, and compile nothing")
      ->type_name("DIR")
      ->envname("ASSAY_BUNDLE");
}

void add_filter(CLI::App& parent, std::string& filter) {
  parent.add_option("--filter", filter, "Only tests whose name matches")->type_name("REGEX");
}

void add_history(CLI::App& parent, HistoryChoice& history) {
  parent.add_option("--history", history.file, "The database (default: ~/.local/share/assay/history.db)")
      ->type_name("FILE");
}

void add_recording(CLI::App& parent, HistoryChoice& history) {
  add_history(parent, history);
  parent.add_flag("--no-history", history.off, "Do not record this run");
}

void add_scope(CLI::App& parent, ScopeChoice& scope) {
  const auto add_list = [&](const char* name, Strings& names, const std::string& purpose) {
    // One word each time, or it would take the directories that follow.
    parent.add_option(name, names, purpose)->delimiter(',')->allow_extra_args(false)->type_name("NAME,...");
  };
  add_list("--target", scope.targets, "Only these targets: " + join(kLanguageNames, ", "));
  add_list("--arch", scope.processors, "Only these processors, such as sm_90 or gfx942");
}

CLI::Option* add_threshold(CLI::App& parent, Gate& gate) {
  return parent.add_option("--threshold", gate.threshold_percent, "The slowdown that is tolerated")
      ->type_name("PERCENT")
      ->check(number_from(0.0, 1e6));
}

void add_gate(CLI::App& parent, Gate& gate) {
  add_scope(parent, gate.scope);
  parent.add_option("--policy", gate.policy, "Required targets, thresholds and waivers")->type_name("FILE");
  add_threshold(parent, gate);
}

void add_jobs(CLI::App& parent, int& jobs) {
  parent.add_option("-j,--jobs", jobs, "At a time (default: the cores)")->check(CLI::Range(1, 4096));
}

void add_device(CLI::App& parent, std::string& device) {
  parent.add_option("--device", device, device_choices());
}

void add_output_file(CLI::App& parent, std::string& file) {
  parent.add_option("--out", file, "In place of standard output")->type_name("FILE");
}

void add_releases(CLI::App& parent, ReleaseChoice& releases) {
  CLI::Option* all = parent.add_flag("--all", releases.all, "Install the opt-in releases too (DPC++)");
  parent.add_option("--releases", releases.names, "Only these releases")->delimiter(',')->excludes(all);
}

}  // namespace assay
