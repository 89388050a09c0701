# Finds or installs the tools that ./x needs. What it installs goes in a cache outside the checkout.

cache=${DOWNHILL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/downhill}
rust_version=1.96.0
trunk_version=0.21.14
binaryen_version=$(sed -n 's/^wasm_opt = "version_\(.*\)"/\1/p' Trunk.toml)
# The command-line tool must match the library exactly.
bindgen_version=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
bindgen_root=$cache/wasm-bindgen-$bindgen_version
export PATH=$bindgen_root/bin:$cache/conda/bin:$cache/node/bin:$cache/cargo/bin:$PATH

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 1
}

has_wasm_target() {
  has rustc && [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]
}

conda_install() {
  local name=$1
  shift
  micromamba create --yes --quiet --prefix "$cache/$name" --channel conda-forge "$@"
  hash -r
}

need_wasm_tools() {
  if ! { has_wasm_target && has trunk; }; then
    if has micromamba; then
      conda_install conda "rust=$rust_version" "rust-std-wasm32-unknown-unknown=$rust_version" \
        "trunk=$trunk_version" "binaryen=$binaryen_version"
    elif has rustup; then
      # Trunk then fetches wasm-opt for itself.
      rustup target add wasm32-unknown-unknown
      rustup component add clippy rustfmt
      has trunk || cargo install trunk --version "$trunk_version" --locked --root "$cache/cargo"
    else
      fail "Downhill needs Rust. Install rustup (https://rustup.rs) or micromamba, then try again."
    fi
  fi
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $bindgen_version" ]]; then
    cargo install wasm-bindgen-cli --version "$bindgen_version" --bin wasm-bindgen --locked --debug \
      --root "$bindgen_root"
    hash -r
  fi
}

# The tests run the Python scripts that figures export.
need_python() {
  export DOWNHILL_PYTHON=$cache/python/bin/python
  if ! "$DOWNHILL_PYTHON" -c 'import numpy, scipy' 2>/dev/null; then
    if python3 -m venv --clear "$cache/python" >/dev/null 2>&1; then
      "$DOWNHILL_PYTHON" -m pip install --quiet numpy scipy
    elif has micromamba; then
      rm -rf "$cache/python"
      conda_install python numpy scipy
    else
      fail "The tests need Python 3 with its venv module. Install it, then try again."
    fi
  fi
}

# What builds and checks the wheel, and a JupyterLab to test it in.
need_notebook_tools() {
  need_python
  export DOWNHILL_NOTEBOOK_TOOLS=$cache/notebook
  if ! cmp -s notebook/requirements.txt "$cache/notebook/requirements.txt"; then
    "$DOWNHILL_PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "The wheel needs Python 3.11 or later."
    "$DOWNHILL_PYTHON" -m venv --clear "$cache/notebook"
    "$cache/notebook/bin/python" -m pip install --quiet --requirement notebook/requirements.txt
    cp notebook/requirements.txt "$cache/notebook"
  fi
}

# The tests render the manual's Quarto example. Without Quarto or micromamba, they pass over it.
need_quarto() {
  if has quarto; then
    export QUARTO=quarto
  elif has micromamba; then
    [[ -x $cache/quarto/bin/quarto ]] || conda_install quarto quarto
    export QUARTO="micromamba run --prefix $cache/quarto quarto"
  fi
}

need_node() {
  if ! has npm; then
    has micromamba || fail "This needs Node.js 20 or later. Install it, then try again."
    conda_install node nodejs=22
  fi
}

need_node_modules() {
  need_node
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

need_browser() {
  need_node_modules
  if [[ -z ${CHROMIUM:-} ]] && ! has chromium; then
    if [[ $EUID == 0 && -f /etc/debian_version ]] && grep -q '^ID=debian' /etc/os-release; then
      apt-get update -qq
      DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
    else
      npx playwright install --with-deps chromium
    fi
  fi
  # Empty where Playwright is to use its own download.
  export CHROMIUM=${CHROMIUM:-$(command -v chromium || true)}
}

# On Debian, as root, or with Firefox, geckodriver, WebKitWebDriver and xvfb-run already on the PATH.
need_other_browsers() {
  export PATH=$cache/firefox/bin:$PATH
  has geckodriver || conda_install firefox firefox geckodriver
  if [[ -x $cache/firefox/bin/FirefoxApp/firefox ]]; then
    export FIREFOX=$cache/firefox/bin/FirefoxApp/firefox
  fi
  if ! { has WebKitWebDriver && has xvfb-run; }; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq webkit2gtk-driver xvfb xauth >/dev/null
  fi
}
