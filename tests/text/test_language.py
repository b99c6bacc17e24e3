import pytest

from fabula.text.batch import Texts
from fabula.text.language import REASONS, can_judge, judge
from fabula.text.vocabulary import Vocabulary

PLAIN = Vocabulary()
CASES = pytest.mark.parametrize("case", [str, str.lower, str.upper])


def reason(text, vocabulary=PLAIN):
    return REASONS[judge(vocabulary.count(Texts.of([text])), vocabulary.kinds)[0]]


@CASES
@pytest.mark.parametrize(
    "text",
    [
        "A widow returns to the island.",
        "Boy meets girl.",
        "Giant crabs attack fishing village",
        "<p>A thief&nbsp;&amp; a <b>nun</b> share a “secret”.</p>",
        "Akira (明) and Yuki (雪) flee Tokyo (東京) after the war.",
        "Jean de la Croix and Ludwig von der Tann fight a duel in the rain.",
        "Oyelaran Adebayo (Tunde Okonjo), a retired pilot, meets Zsofia Halasz (Ildiko Bartos), "
        "a young smuggler, in Szeged.",
    ],
)
def test_english_is_judged_in_any_letter_case(text, case):
    assert reason(case(text)) is None


@pytest.mark.parametrize(
    "text",
    [
        "Władysław Szczepański meets Nguyễn Thị Hương in Reykjavík.",
        "Rodion Raskolnikov kills Alyona Ivanovna; Porfiry Petrovich suspects.",
        "Étienne Ågren loves Élodie Øster.",
        "The zorblat and the quixnar grindle their flumps with a snerk.",
    ],
)
def test_foreign_names_and_jargon_do_not_make_a_plot_foreign(text):
    assert reason(text) is None


@CASES
@pytest.mark.parametrize(
    "text",
    [
        "Une veuve revient sur l'île pour vendre la maison de son mari.",
        "Un detective investiga un crimen brutal en la capital.",
        "Eine Witwe kehrt auf die Insel zurück, um das Haus zu verkaufen.",
        "Una vedova torna a casa dopo la guerra.",
        "Uma viúva volta para a ilha.",
        "Een weduwe keert terug naar het eiland.",
        "Wdowa wraca na wyspę, by sprzedać stary dom swojego zmarłego męża, lecz się waha.",
        "Mjane anarudi kisiwani kuuza nyumba baada ya vita kumalizika mwaka jana.",
        "未亡人が島に戻り、夫の家を売る。",
        "FBIの捜査官が New York で連続殺人犯を追う。",
        "Вдова возвращается на остров.",
    ],
)
def test_other_languages_are_skipped_in_any_letter_case(text, case):
    assert reason(case(text)) == "not English"


@pytest.mark.parametrize(
    "text",
    ["N/A", "#N/A", "null", "TBD", "No overview found.", "Plot summary not available at present."],
)
def test_a_stand_in_for_a_missing_plot_is_skipped(text):
    assert reason(text) == "a placeholder, not a plot"


@pytest.mark.parametrize("text", ["", " \n", "-", "1917", "<p>&nbsp;</p>"])
def test_a_text_without_words_is_skipped(text):
    assert reason(text) == "no text"


def test_two_words_are_too_few():
    assert reason("Silent comedy.") == "too short"


def test_a_mask_tells_which_texts_can_be_judged():
    assert can_judge(Texts.of(["N/A", "Boy meets girl.", ""])).tolist() == [False, True, False]
