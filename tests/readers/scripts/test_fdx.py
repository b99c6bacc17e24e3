"""Reading Final Draft's XML."""

import pytest

import fabula
from fabula.errors import InputError


def p(kind, text, attributes="", inside=""):
    return f'<Paragraph Type="{kind}" {attributes}>{inside}<Text>{text}</Text></Paragraph>\n'


def document(content, after="", doctype=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>{doctype}\n'
        f"<FinalDraft><Content>\n{content}</Content>{after}</FinalDraft>"
    )


@pytest.fixture
def read(save):
    return lambda *paragraphs, **rest: fabula.read(
        save("draft.fdx", document("".join(paragraphs), **rest))
    )


def test_elements_have_their_kind_line_scene_and_character(read):
    script = read(
        p("Scene Heading", "INT. MILL", 'Number="3A"', '<SceneProperties Page="12"/>'),
        p("Shot", "ON THE WHEEL"),
        p("Action", ""),
        p("Character", "Ada (O.S.)"),
        p("Parenthetical", "low"),
        p("Dialogue", "Stop it."),
        p("Dialogue", "Now."),
        p("Transition", "CUT TO:"),
        p("General", "THE END", 'Alignment="Center"'),
    )
    assert [element[:6] for element in script.elements] == [
        ("heading", "INT. MILL", 3, 3, 1, None),
        ("action", "ON THE WHEEL", 4, 4, 1, None),
        ("character", "Ada (O.S.)", 6, 6, 1, "ADA"),
        ("parenthetical", "(low)", 7, 7, 1, "ADA"),
        ("dialogue", "Stop it.\nNow.", 8, 9, 1, "ADA"),
        ("transition", "CUT TO:", 10, 10, 1, None),
        ("centered", "THE END", 11, 11, 1, None),
    ]
    assert (script.elements[0].mark, script.elements[0].page) == ("3A", 12)


def test_runs_are_joined_and_line_separators_part_words(read):
    runs = 'The mil</Text><Text AdornmentStyle="-1">lrace</Text><Text> </Text><Text>roars\u2028on'
    assert read(p("Action", runs)).text == "The millrace roars\non"


def test_dual_dialogue_is_two_speeches(read):
    both = (
        p("Character", "ADA") + p("Dialogue", "No.") + p("Character", "BEN") + p("Dialogue", "Go")
    )
    elements = read(f"<Paragraph><DualDialogue>{both}</DualDialogue></Paragraph>").elements
    assert [(e.character, e.dual) for e in elements] == [
        ("ADA", False),
        ("ADA", False),
        ("BEN", True),
        ("BEN", False),
    ]


def test_notes_and_summaries_are_not_told(read):
    summary = f"<SceneProperties><Summary>{p('', 'They meet.')}</Summary></SceneProperties>"
    script = read(
        p("Scene Heading", "INT. MILL", inside=summary),
        p("Action", "Dust.", inside=f"<ScriptNote>{p('', 'Flour?')}</ScriptNote>"),
        after=f"<ScriptNotes><ScriptNote>{p('', 'Too long.')}</ScriptNote></ScriptNotes>",
    )
    assert script.text == "INT. MILL\n\nDust."
    assert [e.kind for e in script.elements] == ["heading", "synopsis", "action", "note", "note"]


def test_the_cover_gives_the_title_page(read):
    cover = "".join(p("", line) for line in ["", "THE MILL", "Written by", "A. Miller", "May"])
    script = read(p("Action", "Dust."), after=f"<TitlePage><Content>{cover}</Content></TitlePage>")
    assert (script.title, script.text) == ("THE MILL", "Dust.")
    assert dict(script.title_page)["Author"] == "A. Miller"


def test_an_omitted_scene_is_no_scene(read):
    cut = f"<OmittedScene>{p('Scene Heading', 'EXT. WEIR')}{p('Action', 'Rain.')}</OmittedScene>"
    script = read(p("Scene Heading", "Cut", inside=cut), p("Scene Heading", "OMITTED"))
    assert (script.scenes, script.text) == ((), "")


@pytest.mark.parametrize(
    ("between", "attributes", "speeches"),
    [(p("General", "(MORE)"), "", 1), ("", 'StartsNewPage="Yes"', 1), (p("Action", "Hm."), "", 2)],
)
def test_only_a_cue_repeated_across_a_page_is_no_new_speech(read, between, attributes, speeches):
    script = read(
        p("Character", "ADA") + p("Dialogue", "One") + between,
        p("Character", "ADA (CONT'D)", attributes) + p("Dialogue", "two."),
    )
    assert sum(e.kind == "character" for e in script.elements) == speeches
    assert script.elements[-1].character == "ADA"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_is_read(save, encoding):
    path = save("draft.fdx", ("\n" + document(p("Action", "Café"))).encode(encoding))
    assert fabula.read(path).elements[0][:3] == ("action", "Café", 4)


def test_entities_are_never_resolved(read, save):
    secret = save("secret.txt", "swordfish")
    doctype = f'<!DOCTYPE FinalDraft [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(InputError, match="never resolved"):
        read(p("Action", "&x;"), doctype=doctype)


def test_an_outside_dtd_is_never_loaded(read, save):
    dtd = save("outside.dtd", '<!ENTITY x "swordfish">')
    script = read(p("Action", "&x;"), doctype=f'<!DOCTYPE FinalDraft SYSTEM "{dtd.as_uri()}">')
    assert "swordfish" not in script.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (document(p("Action", "Dust."))[:-30], "cut off at line 3"),
        ("", "is empty"),
        ("<movie/>", "no Final Draft script"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(save, content, cause):
    with pytest.raises(InputError, match=rf"draft\.fdx: .*{cause}.*again"):
        fabula.read(save("draft.fdx", content))
