#include "workflows/triage/matches.h"

#include "toolchain/product.h"

namespace assay {
namespace {

enum class Likeness : std::uint8_t { kNone, kSimilar, kSameButForItsName, kSame };

// Only a back end's bug is tied to its target; one of the front end or of a common pass is not.
bool may_be_for(const Case& item, const Crash& crash) {
  const fs::path folder = fs::path(item.name).parent_path();
  if (folder == "reduced/passes" || !crash.stage.empty()) return true;
  const bool is_for_translator = contains(item.script.needs, "llvm-spirv");
  // A SYCL case may call the translator only to read what the compiler wrote.
  const bool may_be_for_compiler = !is_for_translator || contains(item.script.needs, "sycl");
  if (!crash.tool.empty() && !(crash.tool == "llvm-spirv" ? is_for_translator : may_be_for_compiler))
    return false;
  const BackEnd of_crash = back_end_of(join({crash.triple, crash.cpu, crash.pass}, " "));
  // A case that names only the host's triple may still be about code for any device.
  return item.target.back_end >= BackEnd::kHost || of_crash == BackEnd::kUnknown ||
         item.target.back_end == of_crash;
}

// The text that the signature's parts match, if all do.
std::optional<std::string> matched_text(const Signature& signature, const std::string& evidence) {
  static std::map<std::string, Regex> compiled;
  std::string text;
  for (const std::string& part : signature) {
    if (!compiled.contains(part)) compiled.emplace(part, compile_signature_part(part));
    const auto match = compiled.at(part).groups(evidence);
    if (!match) return std::nullopt;
    text += match->front() + "\n";
  }
  return text;
}

// A signature may name the case's own function, where the user's crash has another.
Strings own_functions_in(const Signature& signature, const Case& item) {
  static const Regex word(R"(([A-Za-z_]\w{2,}))");
  Strings names = word.capture_all(join(signature, " "));
  std::erase_if(names, [&](const std::string& name) {
    return !mentions(item.text, "@" + name + "(") && !mentions(item.text, " " + name + "(");
  });
  return names;
}

Likeness likeness(const Signature& signature, const Case& item, const Crash& crash,
                  const std::string& evidence) {
  const auto judged = [](const std::string& text) {
    return is_distinctive(text) ? Likeness::kSame : Likeness::kSimilar;
  };
  if (const auto text = matched_text(signature, evidence)) return judged(*text);
  if (crash.symbol.empty()) return Likeness::kNone;
  for (const std::string& name : own_functions_in(signature, item)) {
    const Regex symbol("\\b" + Regex::escape(crash.symbol) + "\\b");
    if (const auto text = matched_text(signature, symbol.replace_all(evidence, name)))
      return std::min(judged(replace_all(*text, name, "")), Likeness::kSameButForItsName);
  }
  return Likeness::kNone;
}

}  // namespace

Matches match_cases(const Crash& crash, const std::vector<Case>& cases) {
  // A stack dump with no message is a signal's, even if the paste ends before the shell names it.
  const bool is_bad_access =
      (crash.message.empty() && !crash.is_rejection) || mentions(crash.message, "0xC0000005");
  const std::string evidence = crash.evidence + (is_bad_access ? "Segmentation fault\n" : "");
  std::map<std::string, Likeness> by_bug;
  for (const Case& item : cases) {
    if (item.bug->signatures.empty() || !may_be_for(item, crash)) continue;
    for (const Signature& signature : item.bug->signatures)
      by_bug[item.bug->id] = std::max(by_bug[item.bug->id], likeness(signature, item, crash, evidence));
  }
  // Two bugs of one pass may differ only in the function that one's signature names.
  Likeness best = Likeness::kSameButForItsName;
  for (const auto& [bug, found] : by_bug) best = std::max(best, found);
  Matches matches;
  for (const Case& item : cases) {
    const Likeness found = by_bug[item.bug->id];
    if (found != Likeness::kNone) (found == best ? matches.same : matches.similar).push_back(&item);
  }
  return matches;
}

ReleasesOfCase releases_of(const Case& item, const Catalog& catalog) {
  const Product* own = nullptr;
  for (const std::string& word :
       item.script.needs + Strings(item.script.features.begin(), item.script.features.end())) {
    const Product* maker = maker_of(word);
    if (maker != nullptr && (own == nullptr || maker->rank < own->rank)) own = maker;
  }
  ReleasesOfCase releases;
  for (const Release& release : catalog.releases) {
    const Product* product = product_named(release.product());
    if (item.affects.includes(release.named_products())) {
      releases.bad.push_back(release.name);
    } else if (own == nullptr || product == own ||
               (product->is_distribution && product->built_on == own->name)) {
      releases.good.push_back(release.name);
    }
  }
  return releases;
}

}  // namespace assay
