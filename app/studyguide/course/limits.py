"""How much one lecture may ask of the server. Each is far above what real notes need."""

FILE_BYTES = 1_000_000  # what a lecture includes counts too
NOTEBOOK_BYTES = 100_000_000  # with its outputs; the same for a file of stored results
OUTPUT_CHARACTERS = 20_000  # of one printed output, past which its middle is left out
OUTPUT_HTML_CHARACTERS = 500_000  # of one table or other HTML output
STORED_CHUNKS = 2_000  # chunks and inline code whose results are looked for in another file
FRONT_MATTER_CHARACTERS = 10_000
SETTINGS_NESTING = 40  # lists and groups within one another, in another tool's settings
NESTING = 16  # blocks within blocks, and files included by included files
OPEN_TAGS = 60  # an author's HTML elements within one another
INCLUDES = 200
LINK_TARGETS = 2_000  # different files, lectures and labels
FORMULAS = 10_000
FORMULA_CHARACTERS = 5_000  # after macros are expanded
TYPESET_CHARACTERS = 30_000_000  # the HTML of all of a lecture's formulas
TYPESET_EFFORT = 300_000_000  # the sum of their squared lengths, which is how KaTeX's time grows
MACROS = 2_000
MACRO_EXPANSIONS = 1_000  # in one formula
MACRO_TOKENS = 2_000_000  # produced by expansion in a whole lecture
BROKEN_DEFINITIONS = 20  # after which a text's other macros are not read
DIAGNOSTICS = 1_000  # for one file
HINTS = 50  # corrections suggested in one file, each of which is a search
