# shellcheck shell=sh disable=SC2154 # the script that reads this sets `root` to the checkout
# A test that would skip for want of one of these fails instead.
export KARAT_REQUIRE_GL=1 KARAT_REQUIRE_BROWSER=1 KARAT_REQUIRE_PARALLEL=1 KARAT_REQUIRE_SCRIPT=1
export KARAT_REQUIRE_XVFB=1

# The outside assets are no package, so only a machine that is meant to have them must.
# shellcheck source=tests/support/assets.sh
. "$root/tests/support/assets.sh"
if [ -n "${KARAT_ASSETS:-}" ] || [ -d "$assets" ]; then
    export KARAT_REQUIRE_ASSETS=1
fi
