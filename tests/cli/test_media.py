import csv
import json
import os
import subprocess
import sys

import pytest
import yaml

import fabula

GOTHIC = "A vampire count sleeps in a coffin in his castle, and drinks the blood of a young bride."
WESTERN = (
    "A sheriff and a cowboy ride after the outlaws who robbed the saloon and the cattle ranch."
)


def nfo(title, plot, more="", root="movie"):
    return f"<{root}>\n  <title>{title}</title>\n  <plot>{plot}</plot>{more}\n</{root}>\n"


@pytest.fixture
def films(tmp_path):
    line = "1\n00:00:01,000 --> 00:00:02,000\nThe count is not in his coffin tonight.\n"
    files = {
        "-Count/movie.nfo": nfo(
            "=Count", GOTHIC, "<id>tt0000001</id><genre>Horror / Drama</genre>"
        ),
        "-Count/count.en.srt": line,
        "-Count/group.nfo": "░▒▓ ASCII ▓▒░",
        "-Count/release.txt": "Visit our site for more of these films.",
        "French/movie.nfo": nfo("Non", "Une veuve revient sur l'île où son mari a disparu hier."),
        "Ranch/tvshow.nfo": nfo("No", WESTERN, "<tmdbid>7</tmdbid><year>1959</year>", "tvshow"),
        "Ranch/Season 1/s01e01.nfo": nfo("One", WESTERN, root="episodedetails"),
        os.fsdecode(b"caf\xe9/movie.nfo"): nfo("1917", WESTERN, "<tmdbid>7</tmdbid>"),
    }
    for name, text in files.items():
        (tmp_path / "films" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "films" / name).write_text(text, "utf-8")
    return tmp_path / "films"


def state(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def records(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def test_a_preview_changes_nothing_and_keeps_every_titles_place(run, films):
    before = state(films)
    outcome = run("media", "tag", films)
    assert outcome.exit_code == 0 and "fabula:vampires" in outcome.stdout
    assert "skipped: not English" in outcome.stdout and "to 3 of 4 titles" in outcome.stderr
    assert state(films) == before


def test_writing_adds_what_the_preview_showed_and_undo_takes_it_back(run, films):
    before, shown = state(films), run("media", "tag", films, "--format", "jsonl")
    assert run("media", "tag", films, "--write", "--format", "jsonl").stdout == shown.stdout
    written = state(films)
    for tag in records(shown)[0]["tags"]:
        assert f"<tag>fabula:{tag['tag']}</tag>".encode() in written[films / "-Count/movie.nfo"]
    changed = {path.name for path in written if written[path] != before[path]}
    assert changed == {"movie.nfo", "tvshow.nfo"}
    again = run("media", "tag", films, "--write")
    assert "0 files changed" in again.stderr and "nothing new" in again.stdout
    assert "3 files changed" in run("media", "undo", films).stderr
    assert state(films) == before


def test_a_bad_file_is_named_and_the_rest_are_written(run, films):
    (films / "-Count/movie.nfo").chmod(0o444)
    (films / "French/movie.nfo").write_text("<movie><title>")
    outcome = run("media", "tag", films, "--write")
    assert outcome.exit_code == 1 and "2 files changed" in outcome.stderr
    assert "movie.nfo: it is read-only" in outcome.stderr and "never closed" in outcome.stderr


@pytest.mark.parametrize("command", [["tag", "--write"], ["undo"]])
def test_a_second_run_finishes_after_a_kill_in_the_middle_of_a_write(run, films, tmp_path, command):
    os.link(films / "-Count/movie.nfo", tmp_path / "twin.nfo")
    before = state(films)
    run("media", "tag", films, "--write")
    written = state(films)
    code = """
import os, sys
from fabula.cli.commands import fabula
def torn(file, data, at, pwrite=os.pwrite):
    if at and data.strip():
        pwrite(file, b"\\0" * 20, at)
        os.kill(os.getpid(), 9)
    return pwrite(file, data, at)
os.pwrite = torn
fabula(["media", "undo", sys.argv[1]])
"""
    assert subprocess.run([sys.executable, "-c", code, films]).returncode == -9
    assert run("media", *command, films).exit_code == 0
    assert state(films) == (before if command == ["undo"] else written)


def test_undo_points_to_tags_that_have_lost_their_record(run, films):
    (path := films / "French/movie.nfo").write_text(nfo("A", "B", "<tag>fabula:cult</tag>"))
    assert "--prefix fabula:" in run("media", "undo", films).stderr
    run("media", "undo", films, "--prefix", "fabula:")
    assert path.read_text() == nfo("A", "B")


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["tag", ".", "--exclude", "murdr"], 2, "try 'murder'"),
        (["tag", ".", "--prefix", "a\x1b"], 2, "control character"),
        (["undo", ".", "--prefix", ""], 2, "every tag"),
        (["tag", "missing"], 1, "no such file"),
        (["tag", "French/movie.nfo"], 1, "not a folder"),
        (["tag", ".", "--format", "csv", "-o", "French/movie.nfo"], 1, "would be lost"),
        (["tag", ".", "--write", "-o", "missing/plan.csv"], 1, "cannot write"),
    ],
)
def test_mistakes_are_refused_before_any_change(run, films, monkeypatch, words, code, message):
    monkeypatch.chdir(films)
    before, outcome = state(films), run("media", *words)
    assert (outcome.exit_code, state(films)) == (code, before) and message in outcome.stderr


@pytest.mark.parametrize("name", ["plan.csv", "plan.tsv", "plan.jsonl"])
@pytest.mark.parametrize("prefix", ["@Mood: ", ""])
def test_a_plan_writes_what_a_direct_run_would(run, films, tmp_path, name, prefix):
    run("media", "tag", films, "--prefix", prefix, "-o", tmp_path / name, "--write")
    direct = state(films)
    run("media", "undo", films)
    assert run("media", "tag", films, "--plan", tmp_path / name, "--write").exit_code == 0
    assert state(films) == direct


def test_an_edited_plan_is_followed_row_by_row(run, films, tmp_path):
    run("media", "tag", films, "-o", plan := tmp_path / "plan.csv")
    header, count, french, ranch, cafe = csv.reader(plan.read_text("utf-8").splitlines())
    assert count[0] == "'=Count"
    count[1], french[1], cafe[1] = "Boring, fabula:a<b>, boring", "bell\a", ""
    (outside := tmp_path / "movie.nfo").write_text(nfo("Out", GOTHIC))
    strays = [["", "cult", "", name, ""] for name in ("../movie.nfo", outside)]
    with plan.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([header, count, french, ranch, cafe, *strays])
    (films / "Ranch/tvshow.nfo").write_text(nfo("No", GOTHIC, root="tvshow"))

    outcome = run("media", "tag", films, "--plan", plan, "--write")
    assert outcome.exit_code == 1 and "Added 2 tags to 1 of" in outcome.stderr
    assert "<tag>fabula:a&lt;b&gt;</tag>" in (films / "-Count/movie.nfo").read_text()
    assert outcome.stderr.count("is not a film's") == 2 and "fabula" not in outside.read_text()
    assert "changed since the plan" in outcome.stderr and "control character" in outcome.stderr


def test_kometa_matches_by_an_id_that_it_can_map_and_else_by_title(run, films):
    document = yaml.safe_load(run("media", "kometa", films).stdout)
    assert [(each["run_definition"], each["match"]) for each in document["metadata"].values()] == [
        ("movie", {"mapping_id": "tt0000001"}),
        ("show", {"title": "No", "year": 1959}),
        ("movie", {"mapping_id": 7}),
    ]
    assert "fabula:vampires" in next(iter(document["metadata"].values()))["label"]
    horror, western, series = document["collections"].values()
    assert "horror" in horror["name"] and horror["imdb_id"] == ["tt0000001"]
    assert (western["tmdb_movie"], series["tmdb_show"]) == ([7], [7])
    assert list(yaml.safe_load(run("media", "kometa", films, "--only", "labels").stdout)) == [
        "metadata"
    ]


@pytest.mark.parametrize(
    ("name", "table", "matches"),
    [
        (
            "tautulli.csv",
            "title,year,summary,guid,guids.id,genres.tag,type\n"
            f"A,1950,{WESTERN},plex://movie/5d7,tmdb://7,Western,movie\n,,,,imdb://tt0000001,,\n"
            f"B,1950,{WESTERN},com.plexapp.agents.thetvdb://8?lang=en,,,show\n"
            f"C,1950,{WESTERN},,tvdb://9,,episode\n",
            ["tt0000001", 8],
        ),
        (
            "tautulli.json",
            json.dumps([{"title": "A", "summary": WESTERN, "guids": [{"id": "tmdb://7"}]}]),
            [7],
        ),
        (
            "webtools.csv",
            f'"Media ID"|"Title"|"Summary"|"TMDB ID"\n1|"A"|"{WESTERN}"|7\n2|"B"|"{WESTERN}"|N/A\n',
            [7, None],
        ),
        (
            "legacy.csv",
            "Title|Type|Summary|IMDB ID|IMDB ID (Legacy)|TVDB ID (Legacy)\n"
            f"A|movie|{WESTERN}|N/A|tt0000007|N/A\nB|show|{WESTERN}|N/A|N/A|thetvdb://8\n",
            ["tt0000007", 8],
        ),
    ],
)
def test_kometa_reads_what_plex_tools_export(run, tmp_path, name, table, matches):
    (tmp_path / name).write_text(table)
    labels = yaml.safe_load(run("media", "kometa", tmp_path / name).stdout)["metadata"]
    assert [each["match"].get("mapping_id") for each in labels.values()] == matches


def test_titles_stay_text_in_kometas_yaml(run, tmp_path):
    titles = ["1917", "No", "Null", "1e3", "*batteries not included", "<<key>>", 'tt: "é", #1']
    with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["title", "plot"], *([title, WESTERN] for title in titles)])
    text = run("media", "kometa", tmp_path / "t.csv").stdout
    document = yaml.safe_load(text)
    assert [each["match"]["title"] for each in document["metadata"].values()] == titles
    [collection] = document["collections"].values()
    assert [each["all"]["title.is"] for each in collection["plex_search"]] == [[t] for t in titles]
    assert '"1e3"' in text and not any(key.startswith("tt") for key in document["metadata"])


def test_a_library_takes_one_story_for_each_title(run, films, default_library):
    (films / "drafts").mkdir()
    (films / "drafts/idea.txt").write_text(GOTHIC)
    told = run("library", "add", films).stderr
    assert "Added 5 and updated 0" in told and "beside a film left out: 1," in told
    with fabula.Library(default_library) as library:
        ids = [entry.id for entry in library.entries]
        assert ids == ["tt0000001", "Non", "tmdb-show-7", "tmdb-movie-7", "idea"]
        assert list(library.entry("=Count").genres) == ["horror", "drama"]
        assert "coffin tonight" in library.story("tt0000001").text
        assert library.similar("1917", k=1)[0].title == "No"

        (films / "Ranch").rename(films / "Moved")
        (films / "French/movie.nfo").write_text(nfo("Non", GOTHIC, "<id>tt0000002</id>"))
        library.add(films)
        assert len(library) == 5 and library.story("tt0000002").text == GOTHIC


def test_a_video_does_not_make_a_folder_of_stories_a_media_folder(run, tmp_path):
    (tmp_path / "reel.mp4").touch()
    (tmp_path / "idea.txt").write_text(GOTHIC)
    run("library", "add", tmp_path)
    assert [each["id"] for each in records(run("library", "list", "--format", "jsonl"))] == ["idea"]
