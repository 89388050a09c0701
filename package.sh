# Packs the built site for release.

version=$(grep -m1 '^version = ' Cargo.toml | cut -d'"' -f2)

# Writes the npm tarball into the folder $1.
package_npm() {
  local stage
  stage=$(mktemp -d)
  cp -R dist/. LICENSE-* README.md www/package.json "$stage"
  node inline.js "$stage"
  npm pkg set "version=$version" --prefix "$stage"
  npm pack "$stage" --silent --pack-destination "$1"
  rm -rf "$stage"
}

# Writes the course's SCORM zip into the folder $1. It has no service worker, which would store the
# course in the course system's name.
package_scorm() {
  local stage zip
  stage=$(mktemp -d)
  zip=$(cd "$1" && pwd)/downhill-$version-scorm.zip
  cp -R dist/. LICENSE-* "$stage"
  (cd "$stage" && mv scorm/imsmanifest.xml . && rm offline.js && python3 -m zipfile --create "$zip" ./*)
  rm -rf "$stage"
}

# Lays the Python project out in the folder $1, with the parts that are built.
stage_wheel() {
  mkdir "$1/site"
  cp -R dist/. www/package.json "$1/site"
  node inline.js "$1/site"
  cp -R notebook/{pyproject.toml,downhill_widget,tests} LICENSE-* dist/NOTICES.txt "$1"
  node notebook/build.js "$1/site" "$1/downhill_widget" "$version"
}

# Writes the wheel into the folder $1.
package_wheel() {
  local stage
  stage=$(mktemp -d)
  stage_wheel "$stage"
  "$DOWNHILL_NOTEBOOK_TOOLS/bin/python" -m pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir "$1" "$stage"
  rm -rf "$stage"
}

# Writes the site's zip into the folder $1.
package_zip() {
  local stage zip
  stage=$(mktemp -d)
  zip=$(cd "$1" && pwd)/downhill-$version.zip
  cp -R dist "$stage/downhill"
  cp LICENSE-* "$stage/downhill"
  (cd "$stage" && python3 -m zipfile --create "$zip" downhill)
  rm -rf "$stage"
}

package_site() {
  rm -rf packages
  mkdir packages
  package_zip packages
  package_scorm packages
  package_npm packages >/dev/null
  package_wheel packages
  ls packages
}
