#include "analysis/report/sections.h"
#include "base/installation.h"

namespace assay {
namespace {

Markup choice(const char* name, const char* anything,
              const std::vector<std::pair<std::string, std::string>>& options) {
  Markup list = markup(R"(<option value="">{}</option>)", anything);
  for (const auto& [value, text] : options) list += markup(R"(<option value="{}">{}</option>)", value, text);
  return markup(R"(<select name="{0}" aria-label="{0}">{1}</select>)", name, list);
}

Markup filter_form(const Report& report) {
  std::vector<std::pair<std::string, std::string>> targets, kinds, states;
  for (const std::string& name : kLanguageNames)
    targets.emplace_back(name, name == "hip" ? "hip (AMD)" : name == "cuda" ? "cuda (NVIDIA)" : name);
  for (const std::string& kind : kKinds) kinds.emplace_back(kind, noun_for(kind));
  if (report.candidate() != nullptr) states = {{"present", "bugs that it has"}};
  if (report.baseline() != nullptr)
    states.insert(states.end(), {{"new", "new bugs"}, {"fixed", "fixed bugs"}});
  return markup(
      R"(<form id="filter">{}{}{}<input name="q" type="search" placeholder="Words to find" aria-label="Words to find"><output aria-live="polite"></output></form>)",
      choice("target", "any target", targets), choice("kind", "any kind", kinds),
      choice("state", "any state", states));
}

Markup asset(const char* name) {
  return {read_text(installation::data() / "harness/analysis/report" / name)};
}

}  // namespace

std::string render_page(const Report& report, const Decision& decision) {
  const bool has_candidate = report.candidate() != nullptr;
  const std::vector<std::pair<const char*, Markup>> sections{
      {"Blockers", blockers(report, decision)},
      {"Bugs by release", heat_map(report)},
      {"Kernels by target", has_candidate ? test_matrix(*report.candidate(), Category::kKernel) : Markup{}},
      {"Conformance", has_candidate ? test_matrix(*report.candidate(), Category::kConformance) : Markup{}},
      {"Your kernels", has_candidate ? own_kernels(report) : Markup{}},
      {"Changes", report.baseline() != nullptr ? changes(decision.comparisons) : Markup{}},
      {"Code", report.baseline() != nullptr ? code_changes(decision.comparisons.front()) : Markup{}},
      {"Profiles", has_candidate ? flame_graphs(report, decision) : Markup{}},
      {"Scaling", has_candidate ? scaling_curves(report) : Markup{}},
      {"Trends", report.timeline ? trends(*report.timeline) : Markup{}},
      {"Failures", has_candidate ? failures_in_full(*report.candidate()) : Markup{}},
      {"What was tested", has_candidate ? provenance(report) : Markup{}},
  };
  Markup links;
  Markup body;
  for (const auto& [title, contents] : sections) {
    if (contents.source.empty()) continue;
    const std::string anchor = replace_all(title, " ", "-");
    links += markup(R"(<a href="#{}">{}</a>)", anchor, title);
    body += markup("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", anchor, title, contents);
  }
  return markup(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Assay: {}</title><style>{}</style></head><body>
{}
<nav><div>{}</div>{}</nav>
<main>{}</main><script>{}</script></body></html>
)",
                has_candidate ? report.candidate()->toolchain.name : "releases", asset("page.css"),
                first_screen(report, decision), links, filter_form(report), body, asset("page.js"))
      .source;
}

}  // namespace assay
