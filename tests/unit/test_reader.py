"""Tables as people save them are read right, or refused with a message."""

import gzip
from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchlens.tables import reader
from benchlens.tables.reader import read_grid, read_raw, read_table
from benchlens.tables.writer import as_rows, write_rows
from benchlens_tools.support.columns import Column, Table
from benchlens_tools.support.errors import InputError
from helpers import write

TABLE = Table(
    "t.csv",
    "a row",
    (
        Column("arxiv_id", "", filled=True),
        Column("country", ""),
        Column("share", "", "number"),
        Column("seen_on", "", "date"),
        Column("on_topic", "", "flag"),
        Column("stars", "", "count"),
    ),
    ("arxiv_id",),
)
CLEAN = "arxiv_id,country,share,seen_on,on_topic,stars\n2310.06470,NA,0.5,2024-11-30,yes,1200\n2401.00001,Perú,,,no,\n"
EXPECTED = [
    ["2310.06470", "NA", 0.5, pd.Timestamp("2024-11-30"), True, 1200],
    ["2401.00001", "Perú", None, None, False, None],
]


def read(tmp_path, content, name="t.csv"):
    write(tmp_path, {name: content})
    return [list(row.values()) for row in as_rows(read_table(tmp_path / name, TABLE))]


SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("0.5", "0,5"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 LE without a mark": CLEAN.encode("utf-16-le"),
    "UTF-16 BE without a mark": CLEAN.encode("utf-16-be"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "from Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "from DOS": CLEAN + "\x1a",
    "a title and empty rows": "Our papers\n\n" + CLEAN.replace("\n", "\n,,,,,\n"),
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "a hint for Excel": "sep=;\n" + CLEAN.replace(",", ";"),
    "joined to another file": CLEAN + CLEAN.splitlines()[0],
    "free headings": CLEAN.replace("arxiv_id", " Arxiv ID ").replace("on_topic", "On-Topic"),
    "free flags": CLEAN.replace("yes", "Y").replace("no,", "FALSE,"),
    "day first, and thousands": CLEAN.replace("2024-11-30", "30/11/2024").replace("1200", '"1,200"'),
    "a month's name": CLEAN.replace("2024-11-30", "30 Nov 2024"),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(tmp_path, way):
    assert read(tmp_path, SAVED[way]) == EXPECTED


def test_one_clear_date_settles_the_order_for_its_column(tmp_path):
    write(tmp_path, {"t.csv": "arxiv_id,seen_on\na,02.11.2026\nb,14.03.2026"})
    days = read_table(tmp_path / "t.csv", TABLE).seen_on
    assert list(days) == [pd.Timestamp("2026-11-02"), pd.Timestamp("2026-03-14")]


def test_an_absent_table_has_no_rows_unless_it_is_required(tmp_path):
    assert read_raw(tmp_path, "csrankings").to_dict("list") == {"institution": [], "rank": []}
    with pytest.raises(InputError, match=r"Cannot read .*published\.csv: No such file"):
        read_raw(tmp_path, "published")


def test_a_grid_names_its_first_column_and_drops_empty_ones(tmp_path):
    write(tmp_path, {"t.csv": "Scores;;;\n;ant;bee;\nq1;1;0;\n"})
    assert as_rows(read_grid(tmp_path / "t.csv")) == [{"item_id": "q1", "ant": "1", "bee": "0"}]


def test_gzip(tmp_path):
    assert read(tmp_path, gzip.compress(CLEAN.encode()), "t.csv.gz") == EXPECTED


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (CLEAN.replace("2024-11-30", "01/02/2024"), "row 2: cannot read seen_on '01/02/2024'.*more than one day"),
        (CLEAN.replace("2024-11-30", "2024-02-30"), "row 2: cannot read seen_on"),
        (CLEAN.replace("0.5", '"1,234"'), "row 2.*thousands or decimals"),
        (CLEAN.replace("no,", "perhaps,"), "row 3.*yes or no"),
        (CLEAN.replace("1200", "-3"), "row 2: stars.*whole number"),
        (CLEAN.replace("2401.00001", ""), "row 3: arxiv_id is blank"),
        (CLEAN.replace("2401.00001", "2310.06470"), "row 3: it repeats"),
        (CLEAN.replace("Perú", "a,b,c"), "row 3: more cells"),
        (CLEAN.replace("NA", '"NA'), "row 2.*quotation mark"),
        (CLEAN.replace("country", "stars"), "`stars` appears twice"),
        (CLEAN + "Total,,0.5,,,1200\n", "row 4: `Total` looks like a row of totals"),
        ("", "no column `arxiv_id`"),
        (CLEAN.encode() + b"\x81", "unknown encoding"),
        (CLEAN.encode("utf-16")[:-1], "unknown encoding"),
        (b"PK\x03\x04 and no more", "not a readable xlsx workbook"),
    ],
)
def test_what_is_unclear_names_file_row_and_cause(tmp_path, saved, message):
    with pytest.raises(InputError, match=f"t.csv.*{message}"):
        read(tmp_path, saved)


@pytest.mark.parametrize(("last_row", "message"), [("a,3", "row 6: it repeats"), ("e,-3", "row 6: stars is")])
def test_rules_hold_across_the_parts_of_a_long_table(tmp_path, monkeypatch, last_row, message):
    monkeypatch.setattr("benchlens.tables.schemas._ROWS_AT_ONCE", 2)
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"arxiv_id,stars\na,1\nb,1\nc,1\nd,1\n{last_row}")


def test_a_table_with_too_many_rows_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "_MOST_TYPED_ROWS", 1)
    with pytest.raises(InputError, match="over the limit of 1 rows"):
        read(tmp_path, CLEAN)


def test_a_huge_table_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "LARGEST_TABLE", 50)
    with pytest.raises(InputError, match="over the limit"):
        read(tmp_path, gzip.compress(CLEAN.encode()), "t.csv.gz")


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.text("a,;\t\"'\né=NA0.", min_size=1).map(str.strip).filter(bool),
    st.integers(0, 10**9),
    st.dates(date(1990, 1, 1)),
)
def test_what_is_written_is_read_back(tmp_path_factory, text, count, day):
    path = tmp_path_factory.mktemp("table") / "t.csv"
    row = {"arxiv_id": text, "stars": float(count), "seen_on": day, "on_topic": False}
    write_rows(path, TABLE.names, [row])
    read_back = as_rows(read_table(path, TABLE)[list(row)])
    assert read_back == [row | {"seen_on": pd.Timestamp(day)}]


def test_a_raw_table_is_read_as_it_is_now_whatever_was_done_to_an_earlier_reading(tmp_path):
    file = tmp_path / "csrankings.csv"
    file.write_text("institution,rank\nU,1\n")
    earlier = read_raw(tmp_path, "csrankings")
    earlier.loc[0, "rank"] = 99
    assert list(read_raw(tmp_path, "csrankings")["rank"]) == [1]

    file.write_text("institution,rank\nU,2\n")
    assert list(read_raw(tmp_path, "csrankings")["rank"]) == [2]

    file.write_text("institution,rank\nU,x\n")
    for _ in range(2):
        with pytest.raises(InputError, match="row 2"):
            read_raw(tmp_path, "csrankings")
