// For runtime_trials.py, with -finstrument-functions-after-inlining: each group of a CPU kernel ends by
// waiting for DRAG_PERCENT of the time that it took.

#define HOOK extern "C" __attribute__((no_instrument_function, visibility("hidden")))

static thread_local int depth;
static thread_local unsigned long began;
// Not a constant, so that the code is the same for every percentage.
static volatile unsigned long percent = DRAG_PERCENT;

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls them.
HOOK void __cyg_profile_func_enter(void* /*function*/, void* /*caller*/) {
  // Assay does not time code that is the same on both sides.
  asm volatile(".fill %c0, 1, 0x90" : : "i"(DRAG_NOPS));
  if (depth++ == 0) began = __builtin_readcyclecounter();
}

HOOK void __cyg_profile_func_exit(void* /*function*/, void* /*caller*/) {
  if (--depth > 0) return;
  const unsigned long end = began + ((__builtin_readcyclecounter() - began) * (100 + percent) / 100);
  while (__builtin_readcyclecounter() < end) {
  }
}
// NOLINTEND(bugprone-reserved-identifier)
