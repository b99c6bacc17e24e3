"""Every limit on what Fabula takes in. `docs/reference.md` states them for users."""

MEGABYTE = 1 << 20

STORY_BYTES = 32 * MEGABYTE
"""One text file, or one row of a table. The longest novels are a tenth of this."""

WORKBOOK_BYTES = 512 * MEGABYTE
"""An xlsx file, unzipped. It is the one table format that cannot be streamed."""

PDF_BYTES = 512 * MEGABYTE
"""One PDF. A feature's script is under 2 MB as text, and about 100 MB scanned in colour."""

PDF_PAGES = 5000
"""One PDF. A feature's script has about 120 pages, and a season of television 1,300."""

ROWS_ABOVE_HEADER = 50
"""Title rows and notes before a table's header."""

TAGS = 2000
"""Tags that one model learns: the commonest."""

VOCABULARY = 20_000
"""Tags that are asked for by name at once."""

WORDS = 100_000
"""Words that one model learns from its table: the commonest."""

SPEAKERS = 2000
"""Names in the cues of one screenplay. The most crowded films have a few hundred."""

LEXICON_WORDS = 500_000
"""Words with an emotion in one lexicon."""

SEGMENTS = 1000
"""Parts that a story is cut into for its flow of emotions."""

CLUSTERS = 200
"""Clusters in one taxonomy."""

CLUSTERED = 20_000
"""Stories that a taxonomy's centres are fitted to: a sample. All the others are then placed."""

FUZZINESS = 10
"""The exponent m of fuzzy c-means."""

UPLOAD_BYTES = 32 * MEGABYTE
"""One story's file, sent to the server."""

TABLE_UPLOAD_BYTES = 2048 * MEGABYTE
"""What the web app adds to the library at once. It goes to disk as it arrives."""

REQUEST_BYTES = 48 * MEGABYTE
"""The body of any other request, which holds the largest upload in base64. Also all the text of
a batch, once its files are read."""

BATCH = 1000
"""Stories, or pairs of them, in one request."""

REPORTS = 100
"""Stories in one request for their whole analysis."""

ANSWER_ROWS = 100_000
"""Tags, segments or neighbours in one answer: so many for each story, times the stories."""

ANSWER_BYTES = 128 * MEGABYTE
"""The results in one answer."""

PAGE_STORIES = 20_000
"""A library's stories in one answer."""

DRAFTS, DRAFT_BYTES = 100, 128 * MEGABYTE
"""Stories that the web app has read but not added. It keeps the latest in memory."""

WORK_SECONDS = 300
"""What a worker process may spend on one request."""

NFO_BYTES = 8 * MEGABYTE
"""One NFO file. With every actor and poster, it is under a tenth of this."""

NFO_MARKS = 100_000
"""Tags and entities in one NFO file, counted as its `<` and `&`. It also bounds their nesting."""

TAG_CHARACTERS = 100
"""One tag that is asked for by name, or goes into an NFO file or to Plex with its prefix."""

TABLE_TASK_BYTES = 32 * MEGABYTE
"""About how much of a large table, uncompressed, makes one task for a cluster."""

STORY_TASK_BYTES = 4 * MEGABYTE
"""About how much of a folder of stories does: twenty screenplays."""

RETURNED_TABLE_BYTES = 256 * MEGABYTE
"""The most of a table whose results a worker sends back in one piece."""

SENT_BYTES = 192 * MEGABYTE
"""Rows that a client has sent to a cluster and awaits. The scheduler holds them meanwhile."""

CONNECT_SECONDS = 5
"""How long a scheduler may take to accept a connection, and then to show a first worker."""

SILENCE_SECONDS = 15
"""In mid-run, how long a scheduler may be silent, or without workers while they restart."""

SCRIPT_LINES = 300_000
"""One script, web page or file of subtitles. The longest features have 15,000."""

SCRIPT_MARKS = 300_000
"""Tags in one web page or FDX file; signs of emphasis, notes or voices in Fountain or subtitles."""

NESTING = 4000
"""Open tags around a web page's text. Old pages never close theirs. XML may have only 256."""

SCENES = 10_000
"""Scenes in one network. A feature has about 150."""

EDGES = 500_000
"""Pairs of a speaker and a hearer in one network."""

PDF_MEMORY, PDF_SECONDS = 1024 * MEGABYTE, 60
"""What PDFium may spend on one PDF, beyond the file itself. A feature takes 50 MB and a second."""

COLUMNS = 2000
"""Columns in one table, or distinct keys in one file of JSON."""

JSON_NESTING = 100
"""Lists and objects inside one another, in a row of JSON."""

WORKBOOK_CELLS = 10_000_000
"""Cells in an xlsx file: on each sheet, all from A1 to the last row and column that are filled."""
