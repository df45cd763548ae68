# shellcheck shell=bash disable=SC2034
# The Debian packages that the project needs, and the steps that the scripts share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

supported_jdks='17|21|25'

# "jdk" stands for any supported JDK.
run_packages=(gcc libc6-dev cmake ninja-build pkg-config uthash-dev libzip-dev zlib1g-dev libjansson-dev
    jdk gnuplot-nox fonts-dejavu-core)
mapfile -t corpus_packages < <(grep -h . "$root"/experiments/data/corpus/*/packages)
test_packages=("${run_packages[@]}" "${corpus_packages[@]}" libcmocka-dev python3 junit4 parallel chromium
    binutils dpkg-dev file man-db zip)
check_packages=("${test_packages[@]}" clang clang-format clang-tidy libclang-rt-dev shellcheck mypy git)

default_jdk() {
    local jdk=${JAVA_HOME:-$(dirname "$(dirname "$(realpath -qm "$(command -v javac)")")")}
    realpath -qe "$jdk/.escapade-base" || echo "$jdk" # the first is the real JDK behind one from `escapade jdk`
}

# The default JDK if it is supported, and otherwise one that is. Fails if there is none.
supported_jdk() {
    local jdk
    for jdk in "$(default_jdk)" /usr/lib/jvm/default-java /usr/lib/jvm/*; do
        [[ -x $jdk/bin/javac ]] && grep -qsE "^JAVA_VERSION=\"($supported_jdks)[.\"]" "$jdk/release" && echo "$jdk" && return
    done
    return 1
}

# The distribution's default JDK if it is supported, and otherwise the newest supported one that it has.
jdk_package() {
    local pattern="openjdk-($supported_jdks)-jdk-headless"
    grep -m1 -oE "$pattern" <(apt-cache depends default-jdk-headless; apt-cache pkgnames openjdk- | sort -r) || {
        echo "No package has a supported JDK. Install version ${supported_jdks//|/ or }, and set JAVA_HOME to it." >&2
        exit 2
    }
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
    jdk) supported_jdk ;;
    cmake | pkg-config | python3 | chromium | clang*) command -v "$1" ;;
    *) false ;;
    esac &>/dev/null </dev/null
}

# Installs those of the named packages that are missing. Makes a supported JDK the default, if there is one.
install_packages() {
    local missing=() package jdk
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_with_apt "${missing[@]}"
    jdk=$(supported_jdk) || return 0
    [[ $jdk -ef $(default_jdk) ]] || echo "Using $jdk: the default JDK is not version ${supported_jdks//|/ or }" >&2
    export JAVA_HOME=$jdk PATH=$jdk/bin:$PATH
}

install_with_apt() {
    if ! command -v apt-get >/dev/null; then
        echo "Your system's versions of these Debian packages seem to be missing: ${*/#jdk/JDK ${supported_jdks//|/ or }}" >&2
        return
    fi
    local sudo=() packages=() package
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing $*" >&2
    "${sudo[@]}" apt-get update -qq </dev/null >&2 || echo "Going on with the package lists at hand" >&2
    for package in "$@"; do
        [[ $package != jdk ]] || package=$(jdk_package) || exit 2
        packages+=("$package")
    done
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}" \
        </dev/null >&2 || {
        echo "Could not install: ${packages[*]}" >&2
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
