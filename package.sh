# Packs the built site for release, into packages/.

package_site() {
  local version stage
  version=$(grep -m1 '^version = ' Cargo.toml | cut -d'"' -f2)
  stage=$(mktemp -d)
  rm -rf packages
  mkdir packages

  cp -R dist "$stage/downhill"
  cp LICENSE-* "$stage/downhill"
  (cd "$stage" && python3 -m zipfile --create "$OLDPWD/packages/downhill-$version.zip" downhill)

  cp README.md "$stage/downhill"
  cp www/package.json "$stage/downhill"
  (cd "$stage/downhill" && npm pkg set "version=$version" && npm pack --silent --pack-destination "$OLDPWD/packages")
  rm -rf "$stage"
  ls packages
}
