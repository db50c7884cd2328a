import io
import zipfile
from pathlib import Path

import pytest
from ebooklib import epub

from flipper.formats._documents import limits


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = epub.EpubBook()
    book.set_identifier("he")
    book.set_title("A tale")
    texts = {"z one.xhtml": "<p>Noah met Emma. I took her <i>book</i>.</p>", "a.xhtml": "<p>Emma ran.</p>"}
    texts["plain.xhtml"] = "<p>It rained.</p>"
    chapters = [epub.EpubHtml(title="Emma", file_name=name, content=text) for name, text in texts.items()]
    style = epub.EpubItem(file_name="he.css", media_type="text/css", content=b".he {}")
    chapters[0].title = chapters[2].title = "Rain"
    for item in [*reversed(chapters), style, epub.EpubNcx(), epub.EpubNav()]:
        book.add_item(item)
    book.toc, book.spine = chapters, chapters
    path = tmp_path_factory.mktemp("book") / "book.epub"
    epub.write_epub(path, book)
    return path.read_bytes()


@pytest.mark.parametrize("options", [[], ["--to", "male"], ["--name", "Emma=<Al> & Bo"]])
def test_names_agree_across_chapters_and_contents(flipper, book, options):
    Path("a.epub").write_bytes(book)
    flipper("a.epub", "-o", "b.epub", *options)
    flipped = epub.read_epub("b.epub")
    first, second = (
        "".join(epub.parse_string(flipped.get_item_with_href(name).content).find(".//{*}p").itertext())
        for name in ("z one.xhtml", "a.xhtml")
    )
    name = second.removesuffix(" ran.")
    assert name != "Emma"
    assert first.endswith(f" met {name}. I took his book.")
    assert not first.startswith(name)
    assert [link.title for link in flipped.toc] == ["Rain", name, "Rain"]


def test_other_members_stay_and_restore_gives_all_back(flipper, book, members):
    Path("a.epub").write_bytes(book)
    flipper("a.epub", "-o", "b.epub", "--edits", "record")
    old, new = members("a.epub"), members("b.epub")
    assert {Path(name).name for name in old if old[name] != new[name]} == {
        *("z one.xhtml", "a.xhtml", "nav.xhtml", "toc.ncx")
    }
    assert Path("b.epub").read_bytes()[30:58] == b"mimetypeapplication/epub+zip"
    flipper("restore", "--edits", "record", "b.epub", "-o", "c.epub")
    assert list(members("c.epub").items()) == list(old.items())


def test_a_book_without_edits_is_the_same_file(flipper, book):
    assert flipper.flipped("a.epub", book, "--only", "Olga") == book
    assert flipper.errors == "flipper: a.epub: nobody in the text is called Olga\n"


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_a_chapter_keeps_its_own_encoding(flipper, book, members, zipped, encoding):
    page = f'<?xml version="1.0" encoding="{encoding}"?><p>He&nbsp;left the café.</p>'
    Path("a.epub").write_bytes(zipped(members(io.BytesIO(book)) | {"EPUB/a.xhtml": page.encode(encoding)}))
    flipper("a.epub", "-o", "b.epub")
    assert members("b.epub")["EPUB/a.xhtml"] == page.replace("He", "She").encode(encoding)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"zeros": bytes(21_000_000)}, "more than 100 times its size"),
        ({"EPUB/a.xhtml": None}, "has no EPUB/a.xhtml"),
        ({"META-INF/container.xml": None}, "has no META-INF/container.xml"),
        ({"META-INF/encryption.xml": '<e><CipherReference URI="EPUB/a.xhtml"/></e>'}, "DRM"),
        ({"EPUB/content.opf": '<!DOCTYPE x [<!ENTITY a "b">]><x/>'}, "declares entities"),
        ({"EPUB/a.xhtml": "<div>" * 600}, "EPUB/a.xhtml: its markup is nested"),
    ],
)
def test_a_bad_book_is_refused(flipper, book, members, zipped, changes, cause):
    changed = {name: data for name, data in (members(io.BytesIO(book)) | changes).items() if data}
    assert cause in flipper.refusal("a.epub", zipped(changed))


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MOST_UNPACKED", "unpacks to"), ("MOST_MEMBERS", "members"), ("MOST_TEXT", "of text")],
)
def test_each_limit_on_size_holds(flipper, book, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 5)
    assert cause in flipper.refusal("a.epub", book)


def test_a_damaged_archive_is_refused(flipper, book):
    start = zipfile.ZipFile(io.BytesIO(book)).getinfo("EPUB/he.css").header_offset + 42
    for damaged in (b"", b"He ran.", book[:-30], book[:start] + b"\xff\xff" + book[start + 2 :]):
        assert "damaged" in flipper.refusal("a.epub", damaged)
    assert "has no [Content_Types].xml" in flipper.refusal("a.docx", book)


def test_a_member_may_be_named_in_utf_8_without_saying_so(flipper, book, members, zipped):
    old = members(io.BytesIO(book))
    old["EPUB/content.opf"] = old["EPUB/content.opf"].replace(b"a.xhtml", "é.xhtml".encode())
    old["EPUB/QQ.xhtml"] = old.pop("EPUB/a.xhtml")
    Path("a.epub").write_bytes(zipped(old).replace(b"QQ.xhtml", "é.xhtml".encode()))
    flipper("a.epub", "-o", "b.epub")
    assert b"Noah ran." in members("b.epub")["EPUB/é.xhtml"]
