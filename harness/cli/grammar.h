#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "base/error.h"
#include "cli/conclusion.h"
#include "toolchain/catalog.h"

// The command line. Each file of this folder defines some commands: their options, the call that they
// make, and what they print. A command's action gives the exit status.
namespace assay {

class Grammar {
 public:
  // `words` are the program's arguments.
  explicit Grammar(Strings words);

  // Gives the exit status.
  int parse_and_act();

  CLI::App& app() { return app_; }
  const Strings& words() const { return words_; }
  // For the commands that run another: what follows --, which is kept from CLI11.
  const Strings& foreign_command() const { return foreign_command_; }

  CLI::App* command(CLI::App& parent, const char* name, const char* purpose,
                    const std::function<int()>& action);
  CLI::App* command(const char* name, const char* purpose, const std::function<int()>& action) {
    return command(app_, name, purpose, action);
  }

  // The same, with the options that are read for the action.
  template <typename Options>
  std::pair<CLI::App&, Options&> command(const char* name, const char* purpose,
                                         int (*action)(const Options&)) {
    auto& options = storage<Options>();
    return {*command(name, purpose, [&options, action] { return action(options); }), options};
  }

  // For options to be read into. It lasts as long as the grammar.
  template <typename Options>
  Options& storage() {
    return *static_cast<Options*>(stored_.emplace_back(std::make_shared<Options>()).get());
  }

 private:
  CLI::App app_{"A regression suite and benchmarks for offload compilers.", "assay"};
  Strings words_;
  Strings foreign_command_;
  std::function<int()> action_;
  std::vector<std::shared_ptr<void>> stored_;
};

using Definition = void(Grammar& grammar);
Definition define_run, define_toolchains, define_prove, define_triage, define_sweep, define_predicate,
    define_add, define_check, define_exec, define_verify, define_fuzz, define_bundle, define_bench,
    define_comparison, define_qualify, define_ticket, define_history, define_internal;

// CLI11's own range lets NaN through.
CLI::Validator number_from(double least, double most);

// Options that several commands share.
void add_toolchain(CLI::App& parent, std::string& toolchain);
void add_case_folders(CLI::App& parent, Strings& folders);
CLI::Option* add_bundle(CLI::App& parent, std::string& bundle);
void add_filter(CLI::App& parent, std::string& filter);
void add_history(CLI::App& parent, HistoryChoice& history);
void add_recording(CLI::App& parent, HistoryChoice& history);
void add_scope(CLI::App& parent, ScopeChoice& scope);
CLI::Option* add_threshold(CLI::App& parent, Gate& gate);
void add_gate(CLI::App& parent, Gate& gate);
void add_jobs(CLI::App& parent, int& jobs);
void add_device(CLI::App& parent, std::string& device);
void add_output_file(CLI::App& parent, std::string& file);
void add_releases(CLI::App& parent, ReleaseChoice& releases);

}  // namespace assay
