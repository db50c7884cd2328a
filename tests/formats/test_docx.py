import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import docx
import pytest

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.fixture(scope="module")
def letter():
    document = docx.Document()
    document.add_heading("His letter")
    paragraph = document.add_paragraph("I took her ")
    paragraph.add_run("book").bold = True
    for text in [". S", "h", "e thanked Em", "ma & Zoë’s\tbrother."]:
        paragraph.add_run(text)
    document.add_table(1, 2).rows[0].cells[0].text = "I saw her"
    document.tables[0].rows[0].cells[1].text = "books"
    document.sections[0].header.paragraphs[0].text = "Emma wrote it."
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


@pytest.fixture
def with_body(letter, members, zipped):
    def with_body(body, prolog=""):
        xml = f"{prolog}<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>"
        return zipped(members(io.BytesIO(letter)) | {"word/document.xml": xml})

    return with_body


def run(text, properties=""):
    return f"<w:r>{properties}<w:t>{text}</w:t></w:r>"


@pytest.mark.skipif(not shutil.which("soffice") and "CI" not in os.environ, reason="needs LibreOffice")
def test_libreoffice_reads_the_flip_and_a_name_stays_text(flipper, letter, tmp_path):
    Path("a.docx").write_bytes(letter)
    flipper("a.docx", "-o", "b.docx", "--name", "Emma=Al <w:b/>&amp;")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "txt:Text (encoded):UTF8", "b.docx"]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    lines = Path("b.txt").read_text(encoding="utf-8-sig").splitlines()
    assert lines[0] == "Her letter"
    assert lines[1].startswith("I took his book. He thanked Al <w:b/>&amp; & ")
    assert lines[1].endswith("’s\tsister.")
    assert lines[2].startswith("I saw him")


def test_runs_keep_their_styles_and_other_members_their_bytes(flipper, letter, members):
    Path("a.docx").write_bytes(letter)
    flipper("a.docx", "--in-place", "--edits", "record")
    flipped = docx.Document("a.docx")
    assert [(run.text, run.bold) for run in flipped.paragraphs[1].runs[:2]] == [
        ("I took his ", None),
        ("book", True),
    ]
    assert flipped.sections[0].header.paragraphs[0].text == "Noah wrote it."
    old, new = members(io.BytesIO(letter)), members("a.docx")
    assert list(old) == list(new)
    assert [name for name in old if old[name] != new[name]] == ["word/document.xml", "word/header1.xml"]
    flipper("restore", "--edits", "record", "--in-place", "a.docx")
    assert members("a.docx") == old


def test_what_is_not_prose_stays_and_does_not_cut_a_sentence(flipper, with_body, members):
    def body(her, he):
        box = f"<w:r><w:pict><w:txbxContent><w:p>{run(he + ' ran.')}</w:p></w:txbxContent></w:pict></w:r>"
        deleted = "<w:del><w:r><w:delText>. He</w:delText></w:r></w:del>"
        field = "<w:r><w:instrText>REF he</w:instrText></w:r><w:r><w:t/></w:r>"
        code = run("he", '<w:rPr><w:rStyle w:val="VerbatimChar"/></w:rPr>')
        return f"<w:p>{run('I took ' + her)}{box}{deleted}{field}{run(' book, ')}{code}</w:p>"

    Path("a.docx").write_bytes(with_body(body("her", "He")))
    flipper("a.docx", "-o", "b.docx")
    assert body("his", "She").encode() in members("b.docx")["word/document.xml"]


def test_a_space_that_an_edit_leaves_at_the_edge_of_a_run_is_kept(flipper, with_body, members):
    Path("a.docx").write_bytes(with_body(f"<w:p>{run('Then he')}{run(' or s')}{run('he runs.')}</w:p>"))
    flipper("a.docx", "--to", "neutral", "-o", "b.docx")
    assert docx.Document("b.docx").paragraphs[0].text == "Then they run."
    assert b'<w:t xml:space="preserve"> run.' in members("b.docx")["word/document.xml"]


def test_reports_speak_of_the_prose(flipper, letter):
    Path("a.docx").write_bytes(letter)
    assert "a.docx/word/document.xml:3:18: She -> He [pronoun]" in flipper("a.docx", "--explain").decode()
    assert flipper("a.docx", "--diff").endswith(b"a.docx/word/header1.xml:1: [-Emma-]{+Noah+} wrote it.\n")
    report = json.loads(flipper("a.docx", "--json"))
    assert report["text"].startswith("Her letter\n\nI took his book.")
    assert (report["edits"][-1]["place"], report["edits"][-1]["line"]) == ("word/header1.xml", 1)


@pytest.mark.parametrize(
    ("body", "prolog", "cause"),
    [
        ("&b;", '<!DOCTYPE x [<!ENTITY a "he"><!ENTITY b "&a;&a;">]>', "declares entities"),
        ("&a;", '<!DOCTYPE x [<!ENTITY a SYSTEM "old">]>', "declares entities"),
        ("<w:p>" * 600 + "</w:p>" * 600, "", "nested more than 512"),
        ("<w:p>", "", "word/document.xml: broken XML"),
    ],
    ids=["internal", "external", "deep", "broken"],
)
def test_bad_xml_is_refused(flipper, with_body, body, prolog, cause):
    assert cause in flipper.refusal("a.docx", with_body(body, prolog))


def test_the_old_place_of_a_tracked_move_is_no_part_of_the_sentence(flipper, members):
    document = docx.Document()
    paragraph = document.add_paragraph("I saw her")
    moved = paragraph.add_run(" book and his pen").element
    paragraph.add_run(". He ran.")
    moved.addprevious(old_place := docx.oxml.OxmlElement("w:moveFrom"))
    old_place.append(moved)
    document.save("a.docx")
    flipper("a.docx", "-o", "b.docx")
    before, after = (members(name)["word/document.xml"] for name in ("a.docx", "b.docx"))
    assert after == before.replace(b"saw her", b"saw him").replace(b"He ran", b"She ran")
