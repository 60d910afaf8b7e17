# Shared by run and test. Source it from the repository's root.

# Programs that are installed for this project alone.
tool_cache="${XDG_CACHE_HOME:-$HOME/.cache}/canfield"

have() { command -v "$1" >/dev/null 2>&1; }

# install_package DEBIAN_NAME HOMEBREW_NAME
install_package() {
  echo "Installing $1, which is missing."
  if have apt-get; then
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    [ -n "${apt_updated:-}" ] || "${as_root[@]}" apt-get update -qq
    apt_updated=yes
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$1" >/dev/null
  elif have brew; then
    brew install "$2"
  else
    echo "Neither apt-get nor brew is here: install $1 yourself, and run this again." >&2
    exit 1
  fi
}

# install_program PROGRAM VERSION HOMEBREW_NAME
# Puts on the PATH a program that Debian lacks, or would start as a service.
install_program() {
  local home="$tool_cache/$1-$2"
  PATH="$PATH:$home/bin"
  have "$1" && return
  echo "Installing $1, which is missing."
  if have micromamba; then
    micromamba create -y -q -p "$home" --override-channels -c conda-forge "$1=$2" >/dev/null
  elif have brew; then
    brew install "$3"
  else
    echo "Neither micromamba nor brew is here: install one of them, or put $1 on the PATH, and run this again." >&2
    exit 1
  fi
}

# The JavaScript and CSS checkers and axe-core, at the versions in package-lock.json.
install_node_packages() {
  have npm || install_package npm node
  if ! cmp -s .ci/package-lock.json .ci/node_modules/.installed; then
    echo "Installing the packages in .ci/package.json."
    (cd .ci && npm ci --no-audit --no-fund --loglevel=error && cp package-lock.json node_modules/.installed)
  fi
}
