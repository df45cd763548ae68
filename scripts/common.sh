# shellcheck shell=bash disable=SC2034
# The Debian packages that the project needs, and the steps that the scripts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

run_packages=(gcc libc6-dev cmake ninja-build pkg-config uthash-dev libzip-dev zlib1g-dev libjansson-dev
    openjdk-17-jdk-headless gnuplot-nox fonts-dejavu-core)
mapfile -t corpus_packages < <(grep -h . "$root"/experiments/data/corpus/*/packages)
test_packages=("${run_packages[@]}" "${corpus_packages[@]}" libcmocka-dev python3 junit4 parallel chromium
    dpkg-dev file man-db zip)
check_packages=("${test_packages[@]}" clang clang-format clang-tidy libclang-rt-dev shellcheck mypy git)

is_installed() {
    [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null && return # its three variants exclude each other
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# Installs those of the named packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "Without apt, install your system's versions of these Debian packages yourself: $*" >&2
        return
    fi
    local missing=() sudo=() package
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq </dev/null >&2 || echo "Going on with the package lists at hand" >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" \
        </dev/null >&2 || {
        echo "Could not install: ${missing[*]}" >&2
        exit 2
    }
}

# build FOLDER TARGET [CMAKE-OPTION...]. Quiet unless it fails, since standard output belongs to the command.
build() {
    local folder=$root/$1 target=$2 generator=() log
    shift 2
    mkdir -p "$folder"
    [[ -f $folder/CMakeCache.txt ]] || {
        echo "Building in $folder" >&2
        generator=(-G Ninja)
    }
    log=$(
        exec 2>&1 </dev/null 9<"$folder"
        flock 9
        cmake -S "$root" -B "$folder" "${generator[@]}" "$@" &&
            cmake --build "$folder" --target "$target" --parallel "$(nproc)"
    ) || {
        echo "$log" >&2
        exit 2
    }
}
