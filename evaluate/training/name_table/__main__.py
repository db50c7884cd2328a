import argparse
from pathlib import Path

from .bands import form_bands
from .lists import read_lists
from .packages import read_bearers
from .pairing import pair_up
from .reserves import choose_reserves
from .selection import attested, select
from .table import write_table
from .usage import read_usage
from .vectors import Vectors


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.name_table", description="Rebuild names.tsv.")
    parser.add_argument("--novels", type=Path, required=True, help="folder of public-domain .txt files")
    parser.add_argument("--wordnet", type=Path, required=True, help="nltk_data's corpora/wordnet folder")
    parser.add_argument(
        "--vectors", type=Path, required=True, help="en_core_web_lg's folder that holds vocab/"
    )
    parser.add_argument("--output", type=Path, required=True, help="the names.tsv to write")
    arguments = parser.parse_args()

    lists = read_lists()
    usage = read_usage(arguments.novels, arguments.wordnet)
    bearers = attested(read_bearers(), lists)
    vectors = Vectors(arguments.vectors, bearers)
    entries = select(bearers, usage, vectors, lists)
    reserves = set(choose_reserves(entries, bearers))
    pairs = pair_up([entry for entry in entries if entry not in reserves], vectors, lists)
    unisex = [entry for entry in entries if entry.gender == "u" and entry.essential]
    write_table(arguments.output, form_bands(pairs), reserves, unisex)
    print(
        f"{len(pairs)} pairs, {len(reserves)} reserves and {len(unisex)} unisex names in {arguments.output}"
    )


if __name__ == "__main__":
    main()
