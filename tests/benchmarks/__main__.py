"""Measures the real server on fresh demo classes: `uv run python -m tests.benchmarks [NAME ...]`."""

import argparse
import multiprocessing
import sys

from tests.benchmarks.run import NAMES, run

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)}")
    parser.add_argument("--students", type=int, action="append", help="the size of a class; by default 30, then 300")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL")
    parser.add_argument("--year", type=int, nargs="?", const=3000, metavar="N", help="beside N (3000) other students")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"unknown benchmark: {', '.join(unknown)}")

    for students in options.students or [30, 300]:
        # Each class has a database of its own, and Django is set up once in a process.
        process = multiprocessing.get_context("spawn").Process(target=run, args=[students, options])
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)
