# shellcheck shell=bash
# Conda environments in the user's cache. Sourced by the launcher and by tools/provide.
#
# An environment cannot be built elsewhere and renamed, since its files hold their own path. So it
# counts only once its marker is written, and one without a marker is removed and made again.

cache=$(realpath -m "${ASSAY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/assay}")

die() {
  echo "assay: $*" >&2
  exit 2
}

digest() { sha256sum | cut -c1-12; }

# lock FILE HOLDER: held until the calling shell ends.
lock() {
  exec 9>"$1"
  flock --nonblock 9 && return
  echo "assay: waiting for $2" >&2
  flock 9
}

find_installer() {
  local name
  for name in micromamba mamba conda; do
    type -P "$name" && return
  done
  # Shell integration makes these commands functions, and leaves the programs off PATH.
  for name in "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    [[ -x $name ]] && echo "$name" && return
  done
  die "needs micromamba, mamba or conda on PATH to install its tools." \
    "Get micromamba (https://mamba.readthedocs.io), or build with plain CMake and system packages" \
    "(docs/ctest.md)."
}

licence_notice() {
  if [[ " $* " == *" cuda-"* ]]; then
    echo "assay: the CUDA tools are under NVIDIA's licence, the CUDA Toolkit EULA"
  fi
  if [[ " $* " == *" dpcpp_"* ]]; then
    echo "assay: DPC++ is under Intel's licence, the End User License Agreement for Developer Tools"
  fi
}

# unpack_debian PREFIX PACKAGE...: the files of Debian's packages. It needs no root, and changes no system file.
unpack_debian() (
  mkdir -p "$1" && cd "$1" && apt-get download "${@:2}" || exit
  for archive in ./*.deb; do dpkg-deb --extract "$archive" . && rm "$archive" || exit; done
)

# fetch_packages INSTALLER PREFIX PACKAGE...
fetch_packages() {
  if [[ $3 == --debian ]]; then
    unpack_debian "$2" "${@:4}"
  else
    CONDA_PKGS_DIRS=$cache/packages "$1" create --yes --prefix "$2" --override-channels --channel conda-forge "${@:3}"
  fi
}

install_environment() (
  local name=$1 prefix=$2 installer=
  shift 2
  [[ $1 == --debian ]] || installer=$(find_installer) || exit
  mkdir -p "$cache/environments" || die "cannot write to $cache: set ASSAY_CACHE to a folder you own"
  # One lock for all environments, because they share the downloaded packages.
  lock "$cache/environments/lock" "another installation"
  [[ -e $prefix/.complete ]] && return
  echo "assay: installing $name into $prefix"
  licence_notice "$@"
  rm -rf "$prefix"
  trap '[[ -e $prefix/.complete ]] || rm -rf "$prefix"' EXIT
  fetch_packages "$installer" "$prefix" "$@" </dev/null 2>&1 |
    tee "$prefix.log" | awk '/^Linking / && ++n % 10 == 0 { print "assay:   " n " packages"; fflush() }' ||
    die "could not install $name: see $prefix.log"
  touch "$prefix/.complete"
) >&2

# size_of_environment PREFIX: in KiB. To add up a toolchain's files takes a second, so the answer is kept.
size_of_environment() {
  [[ -s $1/.size ]] && cat "$1/.size" && return
  du -sk "$1" | cut -f1 | tee "$1/.size" 2>/dev/null || true
}

# remove_environment PREFIX: with the downloaded packages that no other has, since its files are links to theirs.
remove_environment() (
  shopt -s nullglob
  lock "$cache/environments/lock" "an installation"
  rm -f "$1/.complete"
  for record in "$1"/conda-meta/*.json; do
    package=$(basename "$record" .json)
    users=("$cache"/environments/*/conda-meta/"$package.json")
    ((${#users[@]} > 1)) || find "$cache/packages" -maxdepth 5 \( -name "$package" -o -name "$package.conda" -o -name "$package.tar.bz2" \) -prune -exec rm -rf {} +
  done
  rm -rf "$1" "$1.log"
)

# environment_prefix NAME PACKAGE...: a changed pin gives a new environment beside the old one.
environment_prefix() { echo "$cache/environments/$1-$(printf '%s\n' "${@:2}" | digest)"; }

# provide NAME PACKAGE...: installs the packages unless they are there, and prints their prefix.
provide() {
  local prefix
  prefix=$(environment_prefix "$@")
  [[ -e $prefix/.complete ]] || install_environment "$1" "$prefix" "${@:2}" || exit 2
  echo "$prefix"
}

# provide_environment NAME FILE: the same, for the dependencies of a conda environment file.
provide_environment() {
  local packages
  mapfile -t packages < <(tr -d '\r' <"$2" | sed -n '/^dependencies:/,$ s/^ *- //p')
  provide "$1" "${packages[@]}"
}
