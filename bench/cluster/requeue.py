#!/usr/bin/env python3
"""Runs tools/slurm-run, kills and requeues a task, and holds the merged shards against a single run.

Call it on a cluster, or through with-slurm. It exits with 1 if any test differs.
"""

import argparse
import json
import pathlib
import subprocess
import sys
import time
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parents[2]
# These hold times or the paths of a run's own files.
OF_ONE_RUN = {"elapsed", "metrics", "output", "reproduce", "file", "detail"}


def requeue_a_task(array: subprocess.Popen[bytes], seconds: float) -> None:
    running = ["squeue", "--noheader", "--me", "--name=assay", "--states=running", "--format=%i"]
    while array.poll() is None:
        before = subprocess.check_output(running, text=True).split()
        time.sleep(seconds)
        for task in set(before) & set(subprocess.check_output(running, text=True).split()):
            subprocess.run(["scontrol", "requeue", task], check=True)
            print(f"Killed and requeued task {task}", flush=True)
            return
    sys.exit(f"no task ran for {seconds} s, so none was requeued")


def tests_in(folder: pathlib.Path) -> dict[str, dict[str, Any]]:
    results = json.loads(
        (folder / "results.json").read_text(),
        object_hook=lambda fields: {key: value for key, value in fields.items() if key not in OF_ONE_RUN},
    )
    return {test["name"]: test for test in results["tests"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--after", type=float, default=20, help="seconds that the task runs before it is killed"
    )
    parser.add_argument("single", type=pathlib.Path, help="the results of a run with the same options")
    parser.add_argument("shards")
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("options", nargs=argparse.REMAINDER, help="of assay run")
    call = parser.parse_args()
    single = tests_in(call.single)
    with subprocess.Popen([ROOT / "tools/slurm-run", call.shards, call.folder, *call.options]) as array:
        requeue_a_task(array, call.after)
    if array.returncode > 1:
        return array.returncode
    merged = tests_in(call.folder / "merged")
    differing = sorted(name for name in single | merged if single.get(name) != merged.get(name))
    for name in differing:
        one, other = single.get(name, {}), merged.get(name, {})
        print(f"{name} differs in {', '.join(key for key in one | other if one.get(key) != other.get(key))}")
    print(
        f"{len(single)} tests in the single run, {len(merged)} in the merged shards, {len(differing)} differ"
    )
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
