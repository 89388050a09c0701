#!/usr/bin/env bash
# Cuts the site's three fonts from the whole ones. Needs fonttools and brotli.
# Usage: www/subset-fonts.sh STIXTwoMath-Regular Inter-Regular Inter-SemiBold
set -euo pipefail
here=$(dirname "$0")/fonts

text=20-7A,7C,7E,A0,B0-B3,B7,B9,BD,D7,2013,2014,2018,2019,201C,201D,2026,203A,2032,2033,2212
greek=3B1-3B3,3B7,3B8,3BB,3BC,3BE,3C0,3C1,3C3,3B5
scripts=302,15D,1D57,2070,2074-2079,207B,2080-2089,1D40,1D62,209C
signs=2190,2192,2202,221A,221E,2248,2260,2264,2265
# The serif has each brace in thirteen sizes, which no lesson uses yet.
braces=7B,7D
shapes=25A0,25B2,25BC,25C6,25CF
maths=302,304,3A3,2016,2061,2062,2207,2208,2211,221A,2217,2223,22A4,22C5,21D2
italics=210E,1D434-1D467,1D6FC-1D6FE,1D700,1D702,1D703,1D706,1D707,1D709,1D70B,1D70E,1D715

subset() {
  pyftsubset "$1" --output-file="$here/$2.woff2" --unicodes="$3" --layout-features="$4" \
    --flavor=woff2 --no-hinting --desubroutinize
}

subset "$1" serif "$text,$greek,$signs,$maths,$italics" kern
subset "$2" sans "$text,$braces,$greek,$scripts,$signs,$shapes" kern,mark
subset "$3" sans-bold "$text,$braces,$greek,$scripts,$signs,$shapes" ""
