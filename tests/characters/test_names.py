import pytest

import fabula


def speeches(story, aliases=None):
    return {one.name: one.speeches for one in fabula.cast(story, aliases).characters}


def talk(name, other):
    """Six speeches by `name` and one by `other`, with Zed between them."""
    return [name, "ZED"] * 3 + [other, "ZED"] + [name, "ZED"] * 3


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("JACK", "JACK (O.S.) (CONT’D)"),
        ("JACK", "JACK (whispering)"),
        ("JACK", "JACK'S VOICE"),
        ("JACK", "JACK V.O."),
        ("JACK", "Jack"),
        ("JACK", "JACK PRELAP"),
        ("BETH", "BETH'S VOICE ON THE MACHINE"),
        ("BETH", "BETH ON TV"),
        ("JAMES", "JAMES' VOICE"),
        ("ÉTIENNE", "ETIENNE"),
        ("MCCLANE", "Mc CLANE"),
        ("O'HARA", "O’HARA"),
        ("DR. NO", "DOCTOR NO"),
        ("C-3PO", "C3PO"),
        ("GROUPIE #1", "GROUPIE NO. 1"),
        ("GUARD #2", "GUARD TWO"),
        ("BARMAN", "THE BARMAN"),
        ("MARGARET", "MARGERET"),
        ("MARGARET", "MARGRET"),
        ("JACK", "JAKC"),
        ("JOHN", "J0HN"),
        ("MRS. HOLLAND", "MRS. HOLAND"),
    ],
)
def test_extensions_spellings_and_typos_are_one_person(script, usual, other):
    assert speeches(script(talk(usual, other))) == {usual: 7, "ZED": 7}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("GROUPIE #1", "GROUPIE #2"),
        ("COP A", "COP B"),
        ("GUARD", "GUARD 2"),
        ("GUARD", "GUARDS"),
        ("MAN", "MAN ON TV"),
        ("GUARD1", "GUARD2"),
        ("MR. SMITH", "MRS. SMITH"),
        ("JOHN", "JOAN"),
        ("HARRY", "LARRY"),
        ("MARIO", "MARIA"),
        ("DANIEL", "DANIELA"),
        ("WAITER", "WRITER"),
        ("POLICEMAN", "POLICEMEN"),
        ("HENRY VIII", "HENRY VII"),
        ("AL", "YOUNG AL"),
        ("JACK", "JACK'S MOTHER"),
        ("АННА", "ИННА"),
        ("ROBOT 1 2", "ROBOT 12"),
    ],
)
def test_people_with_like_names_stay_apart(script, one, other):
    assert speeches(script(talk(one, other))) == {one: 6, other: 1, "ZED": 7}


def test_a_name_that_the_story_mentions_is_no_typo(script):
    story = script(["her cousin kirstan arrives.", *talk("KIRSTEN", "KIRSTAN")])
    assert speeches(story)["KIRSTAN"] == 1


def test_a_name_that_answers_the_other_is_no_typo(script):
    assert speeches(script(["KIRSTEN", "ZED"] * 5 + ["KIRSTEN", "KIRSTAN"]))["KIRSTAN"] == 1


def test_a_like_name_in_a_scene_of_its_own_is_no_typo(script):
    assert speeches(script(["KIRSTEN", "ZED"] * 6, ["KIRSTAN", "ZED"]))["KIRSTAN"] == 1


def test_a_joint_cue_counts_for_each_of_those_who_also_speak_alone(script):
    story = script(["ANN", "BOB", "ANN AND BOB", "BOB/ANN", "SALT & PEPPER"])
    assert speeches(story) == {"ANN": 3, "BOB": 3, "SALT & PEPPER": 1}


def test_an_alias_joins_names_in_any_spelling_and_follows_chains(script):
    story = script(["AL", "YOUNG AL", "Young Al (V.O.)", "THE BOY", "ZED"])
    assert speeches(story, {"young al": "Al", "BOY": "YOUNG AL"}) == {"AL": 4, "ZED": 1}


def test_an_alias_may_give_a_new_name(script):
    (one,) = fabula.cast(script(["MAN", "STRANGER"]), {"MAN": "LEO", "STRANGER": "LEO"}).characters
    assert (one.name, one.aliases) == ("LEO", ["MAN", "STRANGER"])


def test_an_alias_to_itself_keeps_a_name_from_being_taken_for_a_typo(script):
    assert speeches(script(talk("MARGARET", "MARGRET")), {"MARGRET": "MARGRET"})["MARGRET"] == 1


def test_aliases_in_a_circle_are_refused(script):
    with pytest.raises(fabula.FabulaError, match="circle"):
        fabula.cast(script(["AL", "BO"]), {"AL": "BO", "BO": "AL"})
