// The command triage: the crashes of a log, as text or JSON.

#include "base/json.h"
#include "cli/grammar.h"
#include "testing/cases/case.h"
#include "toolchain/crashes/log.h"
#include "workflows/triage/matches.h"

namespace assay {
namespace {

struct TriageOptions {
  std::string log = "-";
  Strings case_folders;
  bool json = false;
};

Json crash_as_json(const LogScanner::Group& group, const Matches& matches, const Catalog& catalog) {
  const Crash& crash = group.first;
  Json json{{"tool", crash.tool},       {"version", crash.version},
            {"triple", crash.triple},   {"cpu", crash.cpu},
            {"pass", crash.pass},       {"function", crash.function()},
            {"symbol", crash.symbol},   {"message", crash.message},
            {"frames", crash.frames},   {"rejection", crash.is_rejection},
            {"line", crash.line},       {"count", group.count},
            {"matches", Json::array()}, {"similar", Json::array()},
            {"cases", Json::object()}};
  for (const auto& [key, cases] : {std::pair{"matches", &matches.same}, {"similar", &matches.similar}}) {
    for (const Case* item : *cases) {
      const auto [bad, good] = releases_of(*item, catalog);
      json[key].push_back(item->name);
      json["cases"][item->name] = {
          {"report", item->bug->report}, {"affects", item->bug->affects}, {"bad", bad}, {"good", good}};
    }
  }
  return json;
}

std::string crash_as_text(const LogScanner::Group& group, const Matches& matches, const Catalog& catalog) {
  constexpr std::size_t kWidest = 200;
  const Crash& crash = group.first;
  std::string text =
      fmt::format("{} at line {}{}\n", crash.is_rejection ? "Rejection" : "Crash", crash.line,
                  group.count > 1 ? fmt::format(", and {} more like it", group.count - 1) : "");
  const auto show = [&](const char* label, const std::string& value) {
    if (value.empty()) return;
    text +=
        fmt::format("  {:10}{}{}\n", label, value.substr(0, kWidest), value.size() > kWidest ? "..." : "");
  };
  show("tool", trim(crash.tool + " " + crash.version));
  show("target", trim(crash.triple + " " + crash.cpu));
  show("pass", crash.pass.empty() ? crash.stage : crash.pass);
  show("function", crash.function());
  show("message", crash.message);
  for (const std::string& frame : crash.frames) show(&frame == crash.frames.data() ? "frames" : "", frame);
  if (matches.same.empty()) text += "No case matches.\n";
  for (const Case* item : matches.same) {
    const auto [bad, good] = releases_of(*item, catalog);
    text += fmt::format("Matches {} ({})\n  bad:  {}\n  good: {}\n", item->name, item->bug->report,
                        bad.empty() ? "no release" : join(bad, " "),
                        good.empty() ? "no release" : join(good, " "));
  }
  for (const Case* item : matches.similar)
    text += fmt::format("Resembles {}, but only in what many bugs share\n", item->name);
  return printable(text);
}

// --cases takes all the words that follow it.
TriageOptions with_log_apart(TriageOptions options) {
  if (options.log == "-" && options.case_folders.size() > 1 &&
      !fs::is_directory(options.case_folders.back())) {
    options.log = options.case_folders.back();
    options.case_folders.pop_back();
  }
  return options;
}

int triage(const TriageOptions& given) {
  const TriageOptions options = with_log_apart(given);
  const std::vector<Case> cases = load_corpus(options.case_folders);
  const Catalog catalog = Catalog::load();
  LogScanner scanner;
  bool has_nul = false;
  read_chunks(options.log == "-" ? "/dev/stdin" : options.log, [&](std::string_view chunk) {
    has_nul = has_nul || chunk.find('\0') != std::string_view::npos;
    scanner.feed(chunk);
  });
  const std::vector<LogScanner::Group> groups = scanner.finish();
  if (groups.empty() && has_nul) throw Error("{} is binary or UTF-16: save the log as UTF-8", options.log);

  Json crashes = Json::array();
  Strings paragraphs;
  for (const LogScanner::Group& group : groups) {
    const Matches matches = match_cases(group.first, cases);
    crashes.push_back(crash_as_json(group, matches, catalog));
    paragraphs.push_back(crash_as_text(group, matches, catalog));
  }
  if (options.json) {
    Json first = groups.empty() ? crash_as_json({.count = 0}, {}, catalog) : crashes.front();
    first["crashes"] = crashes;
    fmt::print("{}", json_text(first));
  } else {
    fmt::print("{}", groups.empty() ? "No crash was found.\n" : join(paragraphs, "\n"));
  }
  if (scanner.left_out() > 0) {
    fmt::print(stderr, "assay: only the first {} kinds of crash are shown; {} crashes are of others\n",
               LogScanner::kMostGroups, scanner.left_out());
  }
  return kExitOk;
}

}  // namespace

void define_triage(Grammar& grammar) {
  auto [command, options] =
      grammar.command("triage", "Read a crash log, and name the cases that match", triage);
  command.add_option("LOG", options.log, "A file (default, or -: standard input)");
  command.add_flag("--json", options.json);
  add_case_folders(command, options.case_folders);
}

}  // namespace assay
