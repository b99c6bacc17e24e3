import random
from contextlib import suppress
from io import BytesIO

import pytest

from fabula.errors import FabulaError, InputError
from fabula.readers.decoding import Source
from fabula.readers.scripts.html import read_html
from fabula.story import Kind, Screenplay

SCRIPT = """\
<b>INT. BAKERY - NIGHT
</b>
Flour &amp; smoke. ZOÉ pulls a tray from the oven.

<b>                    ZOÉ
</b>          You&#39;re late.

<b>                    BRAM
</b>               (dripping)
          The bridge was up.

<b>                    ZOÉ
</b>          Knead.

<b>                    BRAM
</b>          Gladly.
"""
SITE = """\
<html><head><title>Night Shift Script at IMSDb.</title>
<script>
document.write("<b>ADVERT</b>")
</script><style>b {{ color: red }}</style></head>
<body><table><tr><td><a href="/a">Action</a><br><a href="/d">Drama</a><!-- menu
--></td><td
  class="scrtext">
{}
<table><tr><td><b>Genres</b> : <a href="/d">Drama</a><br>User Comments</td></tr></table>
</td></tr></table></body></html>
"""
PAGE = SITE.format(f"<pre>{SCRIPT}</pre>")
PARAGRAPHS = [
    ("sceneheading", 0, "INT. BAKERY - NIGHT"),
    ("action", 0, "Flour &amp; smoke. ZOÉ pulls a tray from the oven."),
    ("character", 20, "ZOÉ"),
    ("dialog", 10, "You're late."),
    ("character", 20, "BRAM"),
    ("parenthetical", 15, "(dripping)"),
    ("dialog", 10, "The bridge was up."),
    ("character", 20, "ZOÉ"),
    ("dialog", 10, "Knead."),
    ("character", 20, "BRAM"),
    ("dialog", 10, "Gladly."),
]
KINDS = {"sceneheading": Kind.HEADING, "dialog": Kind.DIALOGUE}
ELEMENTS = [(KINDS.get(name, name), text.replace("&amp;", "&")) for name, _, text in PARAGRAPHS]


def read(page, saved_as="utf-8", encoding=None):
    data = page.encode(saved_as) if isinstance(page, str) else page
    return read_html(Source("shift.html", BytesIO(data), encoding))


def elements(script):
    return [(element.kind, element.text) for element in script.elements]


@pytest.mark.parametrize(
    "wrapping",
    [
        "<pre>{}</pre>",
        "<PRE>\n{}",
        "<pre><html><head><script>\nif (a<b) go()\n</script></head><pre>{}</pre></html></pre>",
        "<pre></html>{}</pre>",
        "<font>" * 3000 + "<pre>{}</pre>",
        "<p\n>" + "\n" * 70_000 + "<pre>{}</pre>",
    ],
    ids=["closed", "unclosed", "nested", "past the end", "deep", "far down"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_a_sites_page_gives_the_script_alone_at_the_files_own_lines(wrapping, line_end):
    page = SITE.format(wrapping.format(SCRIPT))
    script = read(page.replace("\n", line_end))
    assert elements(script) == ELEMENTS
    lines = page.split("\n")
    for element in script.elements:
        assert element.text[:3] in lines[element.first_line - 1]
        assert element.text[-3:] in lines[element.last_line - 1]


@pytest.mark.parametrize(
    ("given", "title"),
    [
        ("Night Shift Script at IMSDb.", "Night Shift"),
        ("\n Bread &amp; Salt | Scripts", "Bread & Salt"),
        ("The Internet Movie Script Database (IMSDb)", None),
        ("", None),
    ],
)
def test_the_title_is_the_pages_without_the_sites_name(given, title):
    script = read(f"<title>{given}</title><pre>{SCRIPT}</pre>")
    assert (script.id, script.title) == ("shift", title)


@pytest.mark.parametrize(
    "form",
    [
        '<p class="{name}">{text}</p>',
        '<p style="margin-left:{inches}in">{text}</p>',
        '<div style="margin: 0 0 0 {inches}in"><span>{text}</span></div>',
        '<p class="c{columns}">\n  {text}\n</p>',
        "{gap}<p>{spaces}{text}</p>",
        "{br}{spaces}{text}<br>",
    ],
)
def test_a_script_set_in_paragraphs_is_read_like_one_in_pre(form):
    sheet = (
        "<style>.c10 {margin-left: 72pt}\np.c15 {padding-left: 144px} .c20 {margin: 0 2in}</style>"
    )
    body = [
        form.format(
            name=name,
            text=text,
            columns=columns,
            inches=columns / 10,
            spaces="&nbsp;" * columns,
            gap="<p>&nbsp;</p>" * (columns in (0, 20)),
            br="<br>" * (columns in (0, 20)),
        )
        for name, columns, text in PARAGRAPHS
    ]
    assert elements(read("\n".join([sheet, *body]))) == ELEMENTS


def test_a_paragraph_cites_every_line_that_it_is_written_on():
    page = "".join(f"<p class={name}>{text}</p>\n" for name, _, text in PARAGRAPHS)
    action = read(page.replace("pulls a", "pulls\n<i\n>a</i>")).elements[1]
    assert (action.text, action.first_line, action.last_line) == (ELEMENTS[1][1], 2, 4)


@pytest.mark.parametrize(
    ("declared", "saved_as", "name"),
    [
        (None, "utf-8", "ZOÉ"),
        (None, "cp1252", "ZOÉ"),
        (None, "utf-16", "ZOÉ"),
        ("utf-8", "cp1252", "ZOÉ"),
        ("iso-8859-1", "utf-8", "ZOÉ"),
        ("windows-1251", "cp1251", "ЗОЯ"),
        ("windows-1251", "utf-8", "ЗОЯ"),
        ("Shift_JIS", "shift_jis", "ЗОЯ"),
    ],
)
def test_the_encoding_is_found_whether_declared_rightly_wrongly_or_not(declared, saved_as, name):
    meta = f'<meta charset="{declared}">' if declared else ""
    assert f"{name} pulls" in read(meta + PAGE.replace("ZOÉ", name), saved_as).text


@pytest.mark.parametrize("declared", ["euc-jp", "hex"])
def test_a_page_that_is_not_in_the_encoding_it_declares_is_refused(declared):
    with pytest.raises(InputError, match="--encoding"):
        read(f'<meta charset="{declared}">{PAGE}', "cp1252")


def test_an_encoding_that_the_user_names_overrules_the_pages():
    page = '<meta charset="windows-1251">' + PAGE.replace("ZOÉ", "ЗОЯ")
    assert "ЗОЯ pulls" in read(page, "koi8-r", encoding="koi8-r").text


def test_prose_is_a_plain_story_without_the_site_around_it():
    story = read(
        "<nav>Home</nav><p>Sign in</p><main><p>A baker hires\na <a href=x>stranger</a>.</p>"
        "<p hidden>Advert</p><p>He never <i>sleeps</i>.</p></main><footer>Terms</footer>"
    )
    assert not isinstance(story, Screenplay)
    assert story.text == "A baker hires a stranger.\n\nHe never sleeps."


@pytest.mark.parametrize("page", ["", " \n", "<!-- -->", "<html></html>"])
def test_an_empty_page_is_an_empty_story(page):
    assert read(page).text == ""


def test_an_external_entity_is_not_resolved(save):
    other = save("other.txt", "RECIPE")
    page = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{other.as_uri()}">]><p>The &x; is lost.</p>'
    assert "The &x; is lost." in read(page).text


def test_random_damage_gives_a_story_or_an_error():
    chance = random.Random(4)
    junk = [b"", b"<", b">", b"\n", b"\r", b"\0", b"\f", b'"', b"&#", b"<!--", b"</pre>", b"\xff"]
    for _ in range(300):
        data = bytearray(PAGE.encode())
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 8)] = chance.choice(junk)
        with suppress(FabulaError):
            read(bytes(data))
