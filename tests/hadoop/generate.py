#!/usr/bin/env python3
"""Writes seeded random scenarios, named FAMILY-SEED.json, for the comparison with Hadoop."""

import argparse
from pathlib import Path

from generator.families import BIG, SMALL, write
from generator.names import OLDEST, RELEASES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outdir", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1, help="scenarios in each family")
    parser.add_argument("--hadoop", choices=RELEASES, default=OLDEST, help="the release; default: %(default)s")
    parser.add_argument("--family", choices=SMALL + BIG, action="append", help="default: all but the big ones")
    parser.add_argument("--compact", action="store_true", help="write each scenario on one line")
    args = parser.parse_args()
    write(
        args.outdir, args.family or SMALL, range(args.seed, args.seed + args.count), args.hadoop, compact=args.compact
    )


if __name__ == "__main__":
    main()
