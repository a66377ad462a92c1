#!/bin/sh
# Usage: exports.sh ARCHIVE HEADER...
# Prints a version script that exports those symbols of the archive which the headers name.
set -eu
archive=$1
shift
public=$(sed 's,//.*,,' "$@" | grep -ow 'kt_[a-z0-9_]*' | sort -u)
# A macro makes the names of the bare math.
echo '{ global: kt_bare_*;'
${NM:-nm} -g --defined-only "$archive" | awk '{ print $3 }' | grep -Fx "$public" | sort -u | sed 's/$/;/'
echo 'local: *; };'
