#include "toolchain/crashes/log.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace assay {
namespace {

// Made up, in the form that LLVM prints.
const Strings kCrashLines{
    "clang-19: /src/Fold.cpp:12: void fold(Node<T> *): Assertion `Depth < 4 && \"folded too deep\"' failed.",
    "PLEASE submit a bug report and include the crash backtrace.",
    "Stack dump:",
    "0.\tProgram arguments: /opt/bin/clang-19 -cc1 -aux-triple x86_64-pc-linux-gnu -triple amdgcn-amd-amdhsa "
    "-aux-target-cpu x86-64 -target-cpu gfx90a a.hip",
    "1.\t<eof> parser at end of file",
    "2.\tRunning pass 'CallGraph Pass Manager' on module 'a.hip'.",
    "3.\tRunning pass 'Fold <things>' on function '@_Z4stepPf'",
    " #0 0x00007f0000000010 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/opt/lib/libLLVM.so+0x10)",
    " #1 0x00007f0000000020 abort ./stdlib/abort.c:81:7",
    " #2 0x00007f0000000030 _ZN4llvm6Folder4foldEi (/opt/lib/libLLVM.so+0x30)",
    " #3 0x00007f0000000040 llvm::Walk<int>::visit(int&) Walk.cpp:0:0",
};

Strings facts_of(const Crash& crash) {
  return Strings{crash.tool, crash.triple, crash.cpu, crash.pass, crash.function(), crash.message} +
         crash.frames;
}

const Strings kFacts{"clang",
                     "amdgcn-amd-amdhsa",
                     "gfx90a",
                     "Fold <things>",
                     "step(float*)",
                     "Assertion `Depth < 4 && \"folded too deep\"' failed.",
                     "llvm::Folder::fold(int)",
                     "llvm::Walk<int>::visit(int&)"};

std::string as_html(std::string line) {
  for (const auto& [plain, entity] :
       {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"'", "&#39;"}, {"\"", "&quot;"}})
    line = replace_all(line, plain, entity);
  return "<span class=\"line\">" + line + "</span>";
}

std::string pasted(const Strings& lines, Random& random) {
  const Strings prefixes{"",          "> ",          "# | ", "2026-01-02T03:04:05.678Z ",
                         "#7 12.34 ", "[10:11:12] ", "3>",   "[build] "};
  std::string prefix = prefixes[random.below(prefixes.size())];
  prefix += prefixes[random.below(prefixes.size())];
  const bool is_html = random.below(3) == 0;
  const bool is_coloured = random.below(3) == 0;
  const std::string ending = Strings{"\n", "\r\n", "\n\n", "<br>"}[random.below(is_html ? 4 : 3)];
  std::string text;
  const auto other_jobs = [&](std::size_t most) {
    for (std::size_t count = random.below(most); count > 0; --count)
      text += "[12/99] Building CXX object x.o" + ending;
  };
  other_jobs(random.below(20) == 0 ? 40000 : 50);
  for (const std::string& line : lines) {
    const std::string shown = prefix + (is_coloured ? "\x1B[1;31m" + line + "\x1B[0m" : line);
    text += (is_html ? as_html(shown) : shown) + ending;
    other_jobs(3);
  }
  return text;
}

std::vector<LogScanner::Group> scanned_in_pieces(std::string_view text, Random& random) {
  LogScanner scanner;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, 1 + random.below(70000));
    scanner.feed(piece);
    text.remove_prefix(piece.size());
  }
  return scanner.finish();
}

TEST(Log, HoweverItIsPastedTheFactsAreTheSame) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const auto groups = scanned_in_pieces(pasted(kCrashLines + kCrashLines, random), random);
    ASSERT_EQ(groups.size(), 1) << "seed " << seed;
    ASSERT_EQ(groups[0].count, 2) << "seed " << seed;
    ASSERT_EQ(facts_of(groups[0].first), kFacts) << "seed " << seed;
  }
}

TEST(Log, WhereverItIsCutNothingIsMadeUp) {
  for (auto first = kCrashLines.begin(); first != kCrashLines.end(); ++first) {
    for (auto last = first + 1; last <= kCrashLines.end(); ++last) {
      const auto crash = crash_in(join({first, last}, "\n"));
      ASSERT_TRUE(crash) << *first;
      for (const std::string& fact : facts_of(*crash))
        EXPECT_TRUE(fact.empty() || contains(kFacts, fact) || fact == "CallGraph Pass Manager") << fact;
    }
  }
}

TEST(Log, DamageNeverGivesASignatureThatIsMalformed) {
  const std::string whole = join(kCrashLines, "\n");
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    std::string text = whole;
    for (int harm = 0; harm < 30; ++harm) {
      const std::size_t at = random.below(text.size());
      text.replace(at, random.below(3), random.below(3), static_cast<char>(random.bits()));
    }
    for (const auto& [crash, count] : scanned_in_pieces(text, random)) {
      for (const std::string& part : crash.signature())
        EXPECT_NO_THROW(compile_signature_part(part)) << "seed " << seed;
    }
  }
}

TEST(Log, ACrashAcrossTheEndOfABufferIsWholeAndHasItsLine) {
  for (std::size_t lines = 98100; lines < 105100; lines += 97) {
    LogScanner scanner;
    const std::string text =
        join(Strings(lines, "compiling") + kCrashLines + Strings(9000, "compiling"), "\n");
    for (std::size_t at = 0; at < text.size(); at += 4096)
      scanner.feed(std::string_view(text).substr(at, 4096));
    const Crash crash = scanner.finish().at(0).first;
    ASSERT_EQ(facts_of(crash), kFacts);
    ASSERT_EQ(crash.line, lines + 1);
  }
}

TEST(Log, ReadsTheFramesAndAssertionsOfEachPlatform) {
  for (const char* frame : {
           "4  clang-19      0x0000000104a3c2f0 llvm::Folder::fold(int) + 112",
           "4  libLLVM.so.15 0x00007f0000000030 _ZN4llvm6Folder4foldEi + 9",
           "/opt/bin/llc(_ZN4llvm6Folder4foldEi+0x1d)[0x55bed440721d]",
           R"(#4 0x00007ff6a0000030 llvm::Folder::fold(int) C:\my src\Fold.cpp:12:0)",
           R"(#4 0x00007ff6a0000030 llvm::Folder::fold(int) (C:\Program Files (x86)\LLVM\llc.exe+0x30))",
           "    #4 0x55d000000030 in llvm::Folder::fold(int) /src/Fold.cpp:12:3",
       }) {
    EXPECT_EQ(crash_in(std::string("Stack dump:\n") + frame)->frames, Strings{"llvm::Folder::fold(int)"})
        << frame;
  }
  for (const char* line : {"Assertion failed: (Depth < 4), function fold, file Fold.cpp, line 12.",
                           R"(Assertion failed: Depth < 4, file C:\src\Fold.cpp, line 12)"}) {
    EXPECT_EQ(crash_in(line)->signature(), Signature{"Depth < 4"});
  }
  EXPECT_EQ(crash_in(R"(0. Program arguments: "C:\Program Files\LLVM\bin\clang++.exe" -c a.cu)")->tool,
            "clang");
}

TEST(Log, AnIllegalInstructionThatTheBackEndDetectsIsNoSignal) {
  const std::string message = "Illegal instruction detected: Operand has incorrect register class.";
  EXPECT_EQ(crash_in("error: " + message)->message, message);
}

}  // namespace
}  // namespace assay
