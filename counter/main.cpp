// Runs a program, and counts the instructions that it and its descendants execute: see docs/counter.md.

#include <algorithm>

#include "loader.h"
#include "memory.h"
#include "processes.h"
#include "routines.h"
#include "settings.h"
#include "system.h"
#include "tally.h"
#include "translate.h"

namespace assay::counter {
namespace {

// Gives the program and its arguments.
std::span<const char*> read_settings(std::span<const char*> words) {
  const std::size_t dashes = std::ranges::find(words, std::string_view("--")) - words.begin();
  if (dashes < 3 || dashes % 2 == 0 || dashes + 1 >= words.size())
    give_up("usage: FOLDER LAYOUT [ALIAS PATH]... -- PROGRAM ARGUMENT-0 ARGUMENT...");
  settings = {words.first(dashes + 1), words[1], 0, words.subspan(3, dashes - 3)};
  for (const char digit : std::string_view(words[2])) settings.layout = (settings.layout * 10) + digit - '0';
  return words.subspan(dashes + 1);
}

[[noreturn]] void start(std::span<const char*> words) {
  const char** variables = words.data() + words.size() + 1;
  const char** end = variables;
  while (*end != nullptr) ++end;
  const std::span<const char*> command = read_settings(words);
  prepare_translation();
  prepare_memory();
  Thread& thread = add_thread();
  begin_record(settings.folder, thread);
  const Start program =
      load(command[0], command.subspan(1), {variables, end}, at<Elf64_auxv_t>(address_of(end + 1)));
  thread.own_stack[-1].rsp = program.stack_pointer;
  thread.translation = translation_of(program.entry);
  run_as(thread);
}

}  // namespace
}  // namespace assay::counter

using namespace assay::counter;

void assay_main(std::uint64_t* initial_stack) {
  start({at<const char*>(address_of(initial_stack + 1)), *initial_stack});
}

void assay_dispatch(Registers* registers, Thread* thread) {
  {
    const Lock lock;
    if (thread->reason == kSampleIsDue) return take_sample(*thread, registers->rsp);
    thread->translation = translation_of(thread->target, thread->reason > kSampleIsDue ? thread->reason : 0);
  }
  if (thread->reason == kSystemCall) serve_system_call(*registers, *thread);
}
