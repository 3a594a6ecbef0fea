name: assay-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-format=22.1.0
  - clang-tools=22.1.0
  - clang=22.1.0
  - ruff=0.15.9
  - mypy=1.20.0
  - shellcheck=0.11.0
