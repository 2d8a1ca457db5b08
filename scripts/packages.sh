# shellcheck shell=bash
# Sourced by the other scripts: what Passby needs on Debian and Ubuntu, and how to get it.
# "a|b" is satisfied by either package, and installs the first that exists.

# shellcheck disable=SC2034
RUN_PACKAGES=(
    build-essential pkg-config libasound2-dev libasound2-plugins espeak-ng
    libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libfontconfig1
    libgl1 libegl1 libgl1-mesa-dri
)
# shellcheck disable=SC2034
TEST_PACKAGES=(
    xvfb xdotool pulseaudio pulseaudio-utils sox libsox-fmt-all mono-mcs nodejs python3 git
    libvulkan1 "mesa-vulkan-drivers|vulkan-icd"
)

is_installed() {
    local name
    for name in ${1//|/ }; do
        [[ $(dpkg-query -W -f '${Status}' "$name" 2>/dev/null) == *"ok installed"* ]] && return 0
    done
    return 1
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install the equivalents of: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("${package%%|*}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing system packages${as_root[*]:+ with sudo}: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Distributions ship a Rust that is too old, so a missing or old one comes from rustup.
install_rust() {
    local wanted have
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    have=$(cargo --version 2>/dev/null | cut -d ' ' -f 2) || true
    if [[ -n $have ]] && printf '%s\n' "$wanted" "$have" | sort -C -V; then
        return 0
    fi
    echo "Installing Rust $wanted for this user with rustup (found: ${have:-none})" >&2
    if ! command -v rustup >/dev/null; then
        install_packages curl ca-certificates
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --default-toolchain none
    fi
    rustup toolchain install "$wanted"
    export RUSTUP_TOOLCHAIN=$wanted
}
