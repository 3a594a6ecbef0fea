#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/commands.h"

// The command line. CLI11 is slow to compile, so only this folder sees it.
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

void define_testing(Grammar& grammar);
void define_authoring(Grammar& grammar);
void define_executing(Grammar& grammar);
void define_qualifying(Grammar& grammar);
void define_internal(Grammar& grammar);

// Options that several commands share.
void add_toolchain(CLI::App& parent, std::string& toolchain);
void add_case_folders(CLI::App& parent, Strings& folders);
CLI::Option* add_bundle(CLI::App& parent, std::string& bundle);
void add_filter(CLI::App& parent, std::string& filter);
void add_history(CLI::App& parent, HistoryChoice& history);
void add_recording(CLI::App& parent, HistoryChoice& history);
void add_gate(CLI::App& parent, Gate& gate);
void add_jobs(CLI::App& parent, int& jobs);
void add_selection(CLI::App& parent, Selection& selection);
void add_releases(CLI::App& parent, ReleaseChoice& releases);

}  // namespace assay
