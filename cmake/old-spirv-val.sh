#!/usr/bin/env bash
# Stands among the judges for a spirv-val from before 2024.1. That rejects some things which later releases
# accept, and then looks no further. So it has no opinion of such a module: a test is unsupported (see
# harness/testing/run/notes.h), and any other caller gets exit status 2.

{ complaint=$("${0%/*}/../old-spirv-val" "$@" 2>&1 >&3); } 3>&1
status=$?
null_index='into a structure must be an OpConstant\.[[:space:]]+%[^ ]+ = OpConstantNull'
debug_base='DebugType(Pointer|Qualifier): expected operand Base Type must be a result id of DebugTypeBasic'
if ((status != 0)) && [[ $complaint =~ $null_index|$debug_base ]]; then
  reason='needs spirv-val 2024.1 or later'
  [[ -z ${ASSAY_NOTES:-} ]] || echo "{\"unsupported\": \"$reason\"}" >>"$ASSAY_NOTES"
  echo "assay: $reason" >&2
  exit 2
fi
[[ -z $complaint ]] || echo "$complaint" >&2
exit "$status"
