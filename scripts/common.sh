# shellcheck shell=bash disable=SC2034
# The Debian packages that the project needs, and the steps that the scripts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

run_packages=(gcc libc6-dev cmake ninja-build pkg-config uthash-dev libzip-dev zlib1g-dev libjansson-dev
    openjdk-17-jdk-headless gnuplot-nox fonts-dejavu-core)
mapfile -t corpus_packages < <(grep -h . "$root"/experiments/data/corpus/*/packages)
test_packages=("${run_packages[@]}" "${corpus_packages[@]}" libcmocka-dev python3 junit4 parallel chromium
    dpkg-dev file man-db zip)
check_packages=("${test_packages[@]}" clang clang-format clang-tidy libclang-rt-dev shellcheck mypy git)

is_jdk_17() {
    grep -qs '^JAVA_VERSION="17[."]' "$1/release"
}

default_jdk() {
    echo "${JAVA_HOME:-$(dirname "$(dirname "$(realpath -qm "$(command -v javac)")")")}"
}

# What a package provides may also have come from elsewhere.
is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]] && return
    case $1 in
    gcc) command -v cc ;;
    ninja-build) command -v ninja ;;
    gnuplot-nox) command -v gnuplot ;;
    man-db) command -v man ;;
    libc6-dev) cc -E -include stdio.h - ;;
    uthash-dev) cc -E -include uthash.h - ;;
    libzip-dev) pkg-config --exists libzip ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    libjansson-dev) pkg-config --exists jansson ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    fonts-dejavu-core) fc-list -q 'DejaVu Sans' ;;
    openjdk-17-jdk-headless) is_jdk_17 "$(default_jdk)" ;;
    cmake | pkg-config | python3 | chromium | clang*) command -v "$1" ;;
    *) false ;;
    esac &>/dev/null </dev/null
}

# Installs those of the named packages that are missing. Makes a JDK 17 the default, if there is one.
install_packages() {
    local missing=() package jdk
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_with_apt "${missing[@]}"
    for jdk in "$(default_jdk)" /usr/lib/jvm/java-17-*; do
        is_jdk_17 "$jdk" || continue
        export JAVA_HOME=$jdk PATH=$jdk/bin:$PATH
        break
    done
}

install_with_apt() {
    if ! command -v apt-get >/dev/null; then
        echo "Your system's versions of these Debian packages seem to be missing: $*" >&2
        return
    fi
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing $*" >&2
    "${sudo[@]}" apt-get update -qq </dev/null >&2 || echo "Going on with the package lists at hand" >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" \
        </dev/null >&2 || {
        echo "Could not install: $*" >&2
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
