"""Reading SRT and WebVTT."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fabula
from fabula.errors import InputError
from fabula.readers.scripts.subtitles import read_subtitles


def srt(*captions):
    return "\n".join(
        f"{n}\n00:00:{n:02},500 --> 00:00:{n:02},900\n{text}\n"
        for n, text in enumerate(captions, 1)
    )


def told(text):
    return [(e.kind, e.text, e.character) for e in read_subtitles(text).elements]


def test_a_caption_is_dialogue_with_its_lines_and_time():
    elements = read_subtitles(srt("The tide\nis out.", "", "Walk,\n\nthen.")).elements
    assert [(e.kind, e.text, e.first_line, e.last_line, e.mark) for e in elements] == [
        ("dialogue", "The tide is out.", 3, 4, "00:00:01.500"),
        ("dialogue", "Walk, then.", 12, 14, "00:00:03.500"),
    ]


@pytest.mark.parametrize(
    ("times", "start"),
    [
        ("0:1:02 --> 0:1:04", "00:01:02.000"),
        ("01:02.5 --> 01:04.000 align:start", "00:01:02.500"),
        ("00:01:02:250->00:01:04:000  X1:10 X2:90", "00:01:02.250"),
    ],
)
def test_times_may_be_loosely_written(times, start):
    assert read_subtitles(f"1\n{times}\nHello").elements[0].mark == start


def test_a_spoken_number_is_not_a_counter():
    assert read_subtitles(srt("1917", "Count to\n3", "2")).text == "1917\n\nCount to 3\n\n2"


def test_markup_goes_and_words_in_angle_brackets_stay():
    caption = '{\\an8}<i>Salt</i> &amp; <font color="red">tar</font>, 1 < 2 <gasp>'
    assert read_subtitles(srt(caption)).text == "Salt & tar, 1 < 2 <gasp>"


@pytest.mark.parametrize("caption", ["- Ready?\n- No.", "Ready?\n<i>-No.</i>", "- Ready? - No."])
def test_a_dash_starts_another_voice(caption):
    assert told(srt(caption)) == [("dialogue", "Ready?", None), ("dialogue", "No.", None)]


@pytest.mark.parametrize(
    "caption", ["ADA: Row.", "- ADA (on radio):\nRow.", "Ada: Row.", "<v.loud Ada>Row.</v>"]
)
def test_a_label_gives_a_cue_and_a_character(caption):
    cue, said = told(srt(caption))
    assert (cue[0], cue[2], said) == ("character", "ADA", ("dialogue", "Row.", "ADA"))


@pytest.mark.parametrize(
    "caption",
    ["10:30 sharp.", "AT 10:30.", "Look: gulls.", "HERE'S THE THING: NO.", "HTTP://GULLS.TEST"],
)
def test_other_colons_make_no_speaker(caption):
    assert told(srt(caption)) == [("dialogue", caption, None)]


def test_a_rare_capitalised_word_before_a_colon_is_no_speaker():
    assert told(srt("Forecast: rain.", *["Oh."] * 9))[0] == ("dialogue", "Forecast: rain.", None)


def test_sounds_are_action_and_songs_are_lyrics():
    assert told(
        srt("[gulls\ncry] Row (if you can).", "(SPLASH)", "♪ Heave ♪", "ADA: [sighs] No")
    ) == [
        ("action", "[gulls cry]", None),
        ("dialogue", "Row (if you can).", None),
        ("action", "(SPLASH)", None),
        ("lyrics", "♪ Heave ♪", None),
        ("character", "ADA", "ADA"),
        ("parenthetical", "[sighs]", "ADA"),
        ("dialogue", "No", "ADA"),
    ]


def test_webvtt_headers_names_and_comments_are_not_told():
    text = (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nopening\n00:01.000 --> 00:02.000\n"
        "<v Ada>Row <00:01.500><c.red>hard</c>.\n\nNOTE check this\n\n"
        "reply\n00:03.000 --> 00:04.000\n<v Ben>I am.\n\n00:05.000 --> 00:06.000\nGood.\n"
    )
    assert read_subtitles(text).text == "Row hard.\n\nI am.\n\nGood."


def test_a_file_without_times_is_refused(save):
    with pytest.raises(InputError, match=r"film\.srt: no line gives a subtitle's times"):
        fabula.read(save("film.srt", "Just some words."))


PIECES = ["\n", "\n\n", "\n- ", "ADA: ", "row ", "[gulls] ", "(low) ", "<i>", "</i>", "9:15 "]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=1, max_size=5),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_no_word_is_lost_or_doubled_whatever_the_line_ends(captions, end):
    elements = read_subtitles(srt(*captions).replace("\n", end)).elements
    for word in ["ADA", "row", "gulls", "low", "9:15"]:
        assert sum(e.text.count(word) for e in elements) == "".join(captions).count(word)
