from random import Random

import pytest

import puzzlekit
from tests.oracles import hashi
from tests.samples import BAD_CELLS, EXPORTED, SAVED, with_cell

ROWS = ["2.3..2", "......", "3.5..2", "......", "1.2..."]
ID = "6x5m2:2a3b2f3a5b2f1a2c"
GRID = "\n".join(ROWS)
APART = "\n".join(map(" ".join, ROWS))
CSV = APART.replace(" ", ",").replace(".", "0")
BY_COLUMN = "".join(map("".join, zip(*ROWS, strict=True))).replace(".", "0")

FORMS = {
    "game ID": ID,
    "game ID in capitals": ID.upper(),
    "game ID with no settings": ID.replace("m2", ""),
    "game ID with every setting": ID.replace("m2", "i30e10m2d1"),
    "game ID in an address": "https://example.org/bridges.html#" + ID.replace(":", "%3A"),
    "game ID with a comment": f"{ID} # easy",
    "puzz.link": "https://puzz.link/p?hashi/6/5/2g3h2l3g5h2l1g2i",
    "puzz.link, short": "pzv.jp/p.html?hashikake/6/5/2g3h2l3g5h2l1g2",
    "has": "5 6 8\n" + APART.replace(".", "0"),
    "has with tabs": ("5 6 8\n" + APART.replace(".", "0")).replace(" ", "\t"),
    "janko": "5 6\n" + APART.replace(".", "-"),
    "erthium": f"6;;5;;{BY_COLUMN};;{BY_COLUMN}",
    **{f"grid with {water}": GRID.replace(".", water) for water in ".0-"},
    "grid with cells apart": APART,
    "csv": CSV,
    "table": f"name,puzzle\nmine,{ID}",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_however_it_was_saved(cli, form):
    found = {how: cli.read("hashi", save(FORMS[form])) for how, save in SAVED.items()}
    assert found == {how: [ID] for how in SAVED}


@pytest.mark.parametrize("how", EXPORTED)
def test_a_grid_from_a_spreadsheet(cli, how):
    assert cli.read("hashi", EXPORTED[how](CSV)) == [ID]


@pytest.mark.parametrize("text", [GRID.replace(".", " "), CSV.replace("0", "")])
def test_water_may_be_left_blank(cli, text):
    assert cli.read("hashi", text) == [ID]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1.1", "3x1m2:1a1"),
        ("1\n.\n1", "1x3m2:1a1"),
        ("22\n22", "2x2m2:2222"),
        ("2 0 2\n0 0 0\n2 0 2", "3x3m2:2a2c2a2"),
        ("3 3 4\n0 0 0\n2 0 2\n2 0 1", "3x3m2:c2a22a1"),
        ("1.?.1", "5x1m2:1a?a1"),
        ("p?hashi/5/1/1g.g1", "5x1m2:1a?a1"),
        ("3x3m4L:a4a4G4a4a", "3x3m4L:a4a4G4a4a"),
        ("5x1m2:1a3a2 R1C5-R1C3:2, r1c1-r1c3:1", "5x1m2:1a3a2 r1c1-r1c3:1 r1c3-r1c5:2"),
    ],
)
def test_small_and_unusual_puzzles(cli, text, line):
    assert cli.read("hashi", text) == [line]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n3x1m2:1a", "line 2: the ID has 2 cells, and 3x1 has 3"),
        ("3x1m2:1!1", "character 2"),
        ("3x1m2:9a1", "r1c1 is 9"),
        ("3x1m5:1a1", "m5"),
        ("3x1m2:c", "no islands"),
        ("7x7m2#12345", "random seed"),
        ("3x1m2:1a1 r1c1-r1c2:1", "does not join two islands"),
        ("3x1m2:1a1 r1c1-r1c3:3", "at most 2 bridges"),
        ("3x1m2:1a1 r1c1-r1c3", "not a bridge"),
        ("p?hashi/3/1/1g1g1", "more cells than 3x1"),
        ("6;;5;;" + BY_COLUMN[1:], "29 cells"),
        ("5 6 9\n" + APART, "9 islands, the grid 8"),
        ("7 6\n" + APART, "promises 7 rows, and there are 5"),
        (GRID.replace("3.5..2", "3.5.2"), "row 3 has 5 cells, not 6"),
        (GRID.replace("2.3..2", "2.3.2"), "row 1 has 5 cells, not 6"),
        (GRID.replace("5", "S"), "r3c3 is 'S'"),
        (GRID.replace("2", "Z", 2), "r1c1 is 'Z'"),
        (APART.replace("5", "S"), "r3c3 is 'S'"),
        (APART.replace("1", "one"), "r5c1 is 'one'"),
        (with_cell(CSV, 3, 2, ""), "r3c2 is empty"),
        ("1" + "." * 199 + "1", "200x200"),
        ("1.1\n" * 201, "200x200"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_bad_input_says_where_and_why(cli, text, message):
    (error,) = cli.read("hashi", text)
    assert error.startswith("line ") and message in error


@pytest.mark.parametrize(
    ("text", "pictures"),
    [
        ("2.2\n\n...\n\n2.2", ["2.2 ... 2.2"]),
        ("4 4\n\n3 3\n\n1 1", ["4.4 ... 3.3 ... 1.1"]),
        ("2.2\n\n2.2\n\n\n3.3\n\n1.1", ["2.2 2.2", "3.3 1.1"]),
        ("2.2\n3.3\n\n...\n..2", ["2.2 3.3 ... ..2"]),
        ("2.2\n2.3\n\n2.2\n2.2", ["2.2 2.3", "2.2 2.2"]),
        ("2.2\n2.2\n\n2.2\n2.3", ["2.2 2.2", "2.2 2.3"]),
    ],
)
def test_blank_lines_within_and_between_grids(cli, text, pictures):
    assert cli.read("hashi", text) == list(map(hashi.game_id, pictures))


def test_a_header_that_may_be_a_row_is_ambiguous(cli):
    text = "2 2\n1 1\n- -"
    assert "choose with --from" in cli.read("hashi", text)[0]
    assert cli.read("hashi", text, "--from", "janko") == ["2x2m2:11b"]
    assert cli.read("hashi", text, "--from", "grid") == ["2x3m2:2211b"]


@pytest.mark.parametrize("form", ["game ID", "puzz.link", "has", "janko", "erthium"])
def test_many_puzzles_with_no_blank_line_between(cli, form):
    assert cli.read("hashi", "\n".join([FORMS[form]] * 3)) == [ID] * 3


@pytest.mark.parametrize("cell", BAD_CELLS)
@pytest.mark.parametrize("row", [1, 3, 5])
def test_a_bad_cell_is_named(cli, row, cell):
    (error,) = cli.read("hashi", with_cell(CSV, row, 1, cell))
    assert f"r{row}c1" in error


@pytest.mark.parametrize("format", ["line", "json", "csv", "puzzlink", "has", "janko", "grid"])
def test_puzzles_round_trip(cli, format):
    made = (hashi.random_puzzle(Random(n), 3 + n % 9, 5 + n % 9 * 3) for n in range(120))
    puzzles = [p for p in made if "?" not in p and hashi.count(p, 1)]
    puzzles.append(hashi.game_id("1" + "." * 198 + "1"))
    run = cli("convert", "hashi", "--format", format, stdin="\n".join(puzzles))
    assert "warning" not in run.err
    assert cli.read("hashi", run.out) == puzzles


@pytest.mark.parametrize("format", ["puzzlink", "has", "janko", "grid"])
def test_a_format_warns_of_lost_bridges_and_refuses_other_rules(format):
    with pytest.warns(UserWarning, match="drops moves"):
        puzzlekit.convert("hashi", f"{ID} r1c1-r1c3:1", format)
    for puzzle in "3x1m3:3a3", "3x1m2L:1a1":
        with pytest.raises(puzzlekit.UsageError, match="usual rules"):
            puzzlekit.convert("hashi", puzzle, format)


def test_a_drawing_leaves_a_gap_for_a_bridge_between_touching_islands(cli):
    single, double = (cli("solve", "hashi", f"2x1m2:{n}{n}").out for n in "12")
    assert "─" in single and "═" in double


def test_corpus_files_are_read_and_round_trip(cli, corpus):
    folder = corpus / "hashi"
    paths = [*folder.glob("erthium/*"), *sorted(folder.glob("coelho/*"))[::80]]
    for path in [*paths, folder / "puzzlink.txt"]:
        run = cli("convert", "hashi", path, "--format", "line")
        assert (run.code, len(run.lines)) == (0, 1 if path in paths else 2)
        for format in "json", "puzzlink", "janko", "grid":
            assert cli.read("hashi", cli("convert", "hashi", path, "--format", format).out) == (
                run.lines
            )
