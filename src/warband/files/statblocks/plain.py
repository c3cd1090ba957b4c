"""HTML, Markdown and typeset text as plain lines: a table row has tabs between its cells, a heading starts `# `."""

import re
import unicodedata
from html import unescape

TYPESET = str.maketrans(
    dict.fromkeys("−–‒‐‑", "-")
    | dict.fromkeys("‘’′ʼ", "'")
    | dict.fromkeys("“”″", '"')
    # Word's Symbol font has its times sign at U+F0D7.
    | dict.fromkeys("✕\uf0d7", "×")
    | dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n")
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | {"½": "1/2", "¼": "1/4", "⁄": "/", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"}
)
# Terminal colour codes, control characters and marks with no width.
UNSEEN = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
TAG = re.compile(r"<(/?)([a-z][a-z0-9]{0,12}|!doctype|\?xml)((?:\s[^<>]{0,2000}+)?)/?>", re.I)
HIDDEN = {"script", "style", "sup", "title", "nav"}
BLOCKS = {"p", "div", "li", "ul", "ol", "br", "hr", "dt", "dd", "caption", "section"}
LINK = re.compile(r"!?\[([^\[\]\n]{0,200}+)\]\((?=[#/.]|\w{1,40}[:./])(?:[^()\n]|\([^()\n]{0,200}+\)){0,500}+\)")
MOST_COLUMNS = 20


def tidy(text: str) -> str:
    """One kind of line end, space, quote and minus."""
    text = UNSEEN.sub("", text.replace("\r\n", "\n").translate(TYPESET))
    # Letter by letter, since normalising a very long run of accents takes minutes.
    text = re.sub(r"\w[\u0300-\u036f]{1,4}", lambda letter: unicodedata.normalize("NFC", letter[0]), text)
    text = re.sub(r"[^\S\n\t]+", " ", text)
    text = re.sub(r"(?<![^\W\d])—(?=\d)", "-", text)
    text = re.sub(r" ?\t ?", "\t", text)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip().lstrip(" ") for line in text.split("\n")))


def one_line(text: str) -> str:
    return " ".join(text.split())


def from_html(text: str) -> str:
    """Line ends count only outside cells and paragraphs, so that Markdown around an HTML table keeps its own."""
    out: list[str] = []
    hidden = ""
    flowing = False
    opened: int | None = None
    span = 1
    # Wide cells are repeated for each column, but may not multiply the page.
    spare = len(text)
    column = at = 0
    for tag in TAG.finditer(text):
        if not hidden:
            between = text[at : tag.start()]
            out.append(re.sub(r"\s+", " ", between) if flowing else between)
        at = tag.end()
        closing, name = bool(tag[1]), tag[2].lower()
        if hidden:
            hidden = "" if closing and name == hidden else hidden
        elif name in HIDDEN:
            hidden = "" if closing else name
        elif name in ("td", "th", "tr", "table"):
            if opened is not None and span > 1 and spare > 0:
                out.append(("\t" + "".join(out[opened:])[:1000]) * (span - 1))
                spare -= len(out[-1])
            opened, flowing = None, not (closing and name == "table")
            if name == "table" or (name == "tr" and not closing):
                out.append("\n")
                column = 0
            elif not closing:
                out.append("\t" if column else "")
                wide = re.search(r"colspan=\W?(\d\d?)", tag[3], re.I)
                opened, span, column = len(out), min(int(wide[1]), MOST_COLUMNS) if wide else 1, column + 1
        elif re.fullmatch(r"h[1-6]", name):
            out.append("\n" if closing else "\n# ")
            opened, flowing = None, not closing
        elif name in BLOCKS:
            out.append("\n" if opened is None else " ")
            if name == "p" and opened is None:
                flowing = not closing
    out.append("" if hidden else text[at:])
    # Digits are capped because `unescape` fails on a character number of thousands of digits.
    return unescape(re.sub(r"&#\d{8,}", "", "".join(out)))


def from_markdown(text: str) -> str:
    lines: list[str] = []
    for line in LINK.sub(r"\1", text).split("\n"):
        line = re.sub(r"\\(?=[^\w\s])|[*`]|(?<!\w)_{1,3}|_{1,3}(?!\w)|^(?:> ?){1,9}", "", line).strip(" ")
        if line.startswith("|") or (line.count("|") == 1 and not line.startswith("#")):
            if not line.strip("|:- "):
                continue
            line = line.removeprefix("|").removesuffix("|").replace("|", "\t")
        lines.append(re.sub(r"^#{1,6} ", "# ", line))
    return "\n".join(lines)


def plain_text(text: str) -> str:
    text = tidy(from_markdown(tidy(from_html(text))))
    # A PDF breaks words and ranges at a line's end.
    return re.sub(r"(?<=[a-z])-\n\n?(?=[a-z])|(?<=\d-)\n\n?", "", text)


def cell(row: str, column: int, columns: int) -> str | None:
    """One creature's part of a table's row. None if the row has no cell for each."""
    cells = row.split("\t") if columns > 1 else [row]
    return one_line(cells[column]) if len(cells) == columns else None


def column_names(above: str, columns: int) -> list[str]:
    """The creatures of a table, from its top row or else from its title."""
    top = above.rstrip().rpartition("\n")[2]
    names = [name for name in top.split("\t") if name] if re.match(r"[^:]*\t", top) else []
    if len(names) >= columns:
        return names[-columns:]
    title = title_above(above)
    return [title] if columns == 1 else [title and f"{title} {number + 1}" for number in range(columns)]


def title_above(text: str) -> str:
    """The nearest heading or short line at the end of the text: a name, perhaps with a description under it."""
    lines = [line for line in text[-4000:].split("\n") if line.strip() and line.lower() != "# combat"]
    for distance, line in enumerate(reversed(lines)):
        if line.startswith("# "):
            return line[2:].strip("# ")
        words = line.split()
        short = len(words) <= (6 if distance == 0 or all(word[0].isupper() for word in words if len(word) > 3) else 3)
        wrapped = distance and len(line) > 25 and lines[-distance][0].islower()
        if short and not wrapped and re.match(r"[^\W_]", line) and not re.search(r"\t|: |[.!?,\"]$", line):
            return line.rstrip(":")
    return ""
