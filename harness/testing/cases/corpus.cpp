#include "testing/cases/case.h"

#include "base/error.h"
#include "base/installation.h"

namespace assay {
namespace {

const Strings kSuffixes{".ll", ".cu", ".hip", ".cl", ".c", ".cpp", ".ptx", ".test"};

bool is_not_meant_as_a_case(const fs::path& entry) {
  static const Regex name(R"([.#].*|.*(~|\.md|\.py|\.orig)|__pycache__|README.*|LICENSE.*)");
  return name.matches_whole(entry.filename().string());
}

Case load_case(const fs::path& file, const fs::path& name) {
  if (!contains(kSuffixes, file.extension().string())) {
    throw Error("{}: a case's name ends in one of {}", file.string(), join(kSuffixes, " "));
  }
  if (fs::file_size(file) > kLargestCase) throw Error("{}: a case is 1 MiB at most", file.string());
  Case item = parse_case(file, read_text(file));
  item.name = name;
  return item;
}

void load_folder(const fs::path& folder, const fs::path& name, std::vector<Case>& cases) {
  for (const fs::path& entry : list_folder(folder)) {
    if (is_not_meant_as_a_case(entry) ||
        contains(Strings{"suites/matrix", "suites/conformance", "suites/libraries"}, name / entry.filename()))
      continue;
    if (fs::is_directory(entry)) {
      load_folder(entry, name / entry.filename(), cases);
    } else {
      cases.push_back(load_case(entry, name / entry.filename()));
    }
  }
}

}  // namespace

std::vector<Case> load_corpus(const Strings& extra_folders) {
  std::vector<Case> cases;
  std::set<fs::path> taken{"reduced", "suites"};
  for (const fs::path& name : taken) load_folder(installation::data() / name, name, cases);
  for (const std::string& given : extra_folders) {
    if (!fs::is_directory(given)) throw Error("the case directory {} does not exist", given);
    const fs::path folder = fs::canonical(given);
    const fs::path name = "extra" / folder.filename();
    if (!taken.insert(name).second)
      throw Error("two case directories are named {}", folder.filename().string());
    const std::size_t before = cases.size();
    load_folder(folder, name, cases);
    if (cases.size() == before) throw Error("there is no case in {}", given);
  }
  return cases;
}

}  // namespace assay
