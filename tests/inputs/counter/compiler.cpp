// Stands in for llc. Its passes spin for as long as the macros say, at two instructions a turn.
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

#ifndef SLOW
#define SLOW 0
#endif
#ifndef ELSEWHERE
#define ELSEWHERE 0
#endif
#ifndef MEGABYTES
#define MEGABYTES 8
#endif

[[gnu::always_inline]] inline void spin(long turns) { asm volatile("1: dec %0; jns 1b" : "+r"(turns)); }

namespace llvm {
template <typename T> void helper(long turns) { spin(turns); }
struct SteadyLegacyPass { void runOnFunction() { helper<int>(40'000'000); } };
struct SuspectPass { void runOnFunction() { spin(10'000'000); helper<char>(SLOW); } };
}

std::jmp_buf escape;
void leave(int depth) { depth > 0 ? leave(depth - 1) : std::longjmp(escape, 1); }
void raise_from(int depth) { depth > 0 ? raise_from(depth - 1) : throw depth; }

// Five times ELSEWHERE turns.
void work_elsewhere(char* self) {
  std::thread one(spin, ELSEWHERE), other(spin, ELSEWHERE);
  one.join(), other.join();
  char mode[] = "child";
  char* words[] = {self, mode, nullptr};
  pid_t child;
  posix_spawn(&child, self, nullptr, nullptr, words, environ);
  if (fork() == 0) spin(ELSEWHERE), execv("/proc/self/exe", words);
  while (wait(nullptr) > 0) {}
}

int main(int count, char** words) {
  const std::string first = words[1];
  if (first == "--version") return std::puts("LLVM version 22.1.0") < 0;
  if (first == "child") return spin(ELSEWHERE), 0;
#ifdef JIT
  void* code = mmap(nullptr, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *static_cast<unsigned char*>(code) = 0xc3;
  reinterpret_cast<void (*)()>(code)();
#endif
  // As in a real compiler, the work depends on where the heap has put things after its paths.
  const std::string path = realpath("/proc/self/exe", nullptr);
  spin(reinterpret_cast<long>(std::malloc(3000)) % 4096 + 100 * (path.size() + std::strlen(words[0])));
  std::signal(SIGUSR1, [](int) {});
  std::raise(SIGUSR1);
  if (setjmp(escape) == 0) leave(5);
  try { raise_from(5); } catch (int) {}
  for (int time = 0; time < 3; ++time) std::free(std::realloc(std::malloc(1 << 20), MEGABYTES << 20));
  llvm::SteadyLegacyPass().runOnFunction();
  llvm::SuspectPass().runOnFunction();
  work_elsewhere(words[0]);
  for (int index = 1; index + 1 < count; ++index) {
    if (words[index] == std::string("-o") && words[index + 1] != std::string("-"))
      std::fputs("output\n", std::fopen(words[index + 1], "w"));
  }
}
