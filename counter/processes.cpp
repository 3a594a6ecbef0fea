#include "processes.h"

#include <asm/prctl.h>
#include <linux/sched.h>

#include <cerrno>
#include <csignal>

#include "loader.h"
#include "memory.h"
#include "paths.h"
#include "routines.h"
#include "settings.h"
#include "tally.h"

namespace assay::counter {
namespace {

using Arguments = std::array<std::uint64_t, 6>;

int running_threads = 1;

std::int64_t start_thread(const Arguments& arguments, const Registers& registers, const Thread& parent) {
  const Lock lock;
  Thread& thread = add_thread();
  Registers* own = thread.own_stack - 1;
  *own = registers;
  own->rax = 0;
  own->rsp = arguments[1];
  thread.translation = parent.translation;
  const std::int64_t id = assay_clone(arguments[0], own, arguments[2], arguments[3], arguments[4], &thread);
  running_threads += id > 0 ? 1 : 0;
  return id;
}

// The child gets memory of its own even from vfork, or it would count in its parent's.
std::int64_t start_process(const Arguments& arguments, Registers& registers, Thread& thread) {
  const Lock lock;
  const std::int64_t id = kernel(SYS_clone, arguments[0] & ~std::uint64_t{CLONE_VM | CLONE_SIGHAND}, 0,
                                 arguments[2], arguments[3], arguments[4]);
  if (id != 0) return id;
  if (arguments[1] != 0) registers.rsp = arguments[1];
  running_threads = 1;
  begin_record(settings.folder, thread);
  return 0;
}

// Becomes a new counter, for that program.
std::int64_t execute(const char* path, const char** arguments, Address environment) {
  if (const std::int64_t error = check_program(real_path(path).c_str()); error < 0) return error;
  std::size_t count = 0;
  while (arguments != nullptr && arguments[count] != nullptr) ++count;
  auto* const words = at<const char*>(reserve(0, (settings.words.size() + count + 2) * sizeof path));
  const char** word = words;
  for (const char* own : settings.words) *word++ = own;
  *word++ = path;
  for (const char* argument : std::span(arguments, count)) *word++ = argument;
  const Lock lock;
  write_record(peak_heap());
  return kernel(SYS_execve, "/proc/self/exe", words, environment);
}

std::int64_t result_of_system_call(Registers& registers, Thread& thread) {
  constexpr std::uint64_t kClone3 = 435, kExecveat = 322, kOpenat2 = 437;
  const std::uint64_t number = registers.rax;
  const Arguments arguments{registers.rdi, registers.rsi, registers.rdx,
                            registers.r10, registers.r8,  registers.r9};
  switch (number) {
    case kClone3:  // Programs then fall back on the older calls.
    case kExecveat:
    case kOpenat2:
      return -ENOSYS;
    case SYS_clone:
      return (arguments[0] & CLONE_THREAD) != 0 ? start_thread(arguments, registers, thread)
                                                : start_process(arguments, registers, thread);
    case SYS_fork:
    case SYS_vfork:
      return start_process({SIGCHLD}, registers, thread);
    case SYS_execve:
      return execute(without_proc_link(at<const char>(arguments[0])), at<const char*>(arguments[1]),
                     arguments[2]);
    case SYS_brk:
    case SYS_mmap:
    case SYS_munmap:
    case SYS_mremap: {
      const Lock lock;
      return manage_memory(number, arguments);
    }
    case SYS_exit:
    case SYS_exit_group: {
      const Lock lock;
      if (--running_threads > 0 && number == SYS_exit) break;
      write_record(peak_heap());
      return call_kernel(number, arguments);
    }
    default:
      break;
  }
  return call_with_real_paths(number, arguments);
}

}  // namespace

void run_as(Thread& thread) {
  if (kernel(SYS_arch_prctl, ARCH_SET_GS, &thread) < 0) give_up("the system refuses it a segment register");
  assay_resume(thread.own_stack - 1);
}

void serve_system_call(Registers& registers, Thread& thread) {
  registers.rcx = thread.target;
  registers.r11 = registers.flags;
  registers.rax = result_of_system_call(registers, thread);
}

}  // namespace assay::counter

void assay_begin_thread(assay::counter::Thread* thread) { run_as(*thread); }
