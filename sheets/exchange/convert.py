"""`rollwright convert`: a sheet file in another form, with no server and no database."""

import argparse
import logging
import sys
from pathlib import Path

from rules.core.fields import tidy_word
from rules.core.refusal import Refusal
from sheets.exchange import filled
from sheets.looks import LOOKS
from sheets.printing import files, layouts, pocket
from sheets.printing.jobs import missing_warning
from sheets.printing.printable import Printable

TEXT_FORMS = files.TEXT_FORMS | {"html": pocket.as_file}
NOT_SHEETS = {
    "campaign": "a whole campaign",
    "campaign_part": "a part of a campaign",
    "bestiary": "a bestiary",
}


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="rollwright convert", description="Turn a sheet file into another form."
    )
    parser.add_argument("file", type=Path, help="a sheet's JSON, PDF or pocket copy")
    parser.add_argument("--to", required=True, type=str.lower, choices=[*TEXT_FORMS, "pdf"])
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        help="by default standard output, or for a PDF the sheet's name",
    )
    parser.add_argument("--paper", type=str.lower, choices=layouts.PAPERS, default="a4")
    parser.add_argument("--layout", type=str.lower, choices=layouts.SHEET_LAYOUTS, default="sheet")
    parser.add_argument(
        "--look", type=str.lower, choices=LOOKS, help="of a PDF; by default its own"
    )
    options = parser.parse_args(arguments)
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        convert(options)
    except Refusal as refusal:
        sys.exit(f"{options.file}: {refusal}")
    except OSError as error:
        sys.exit(f"{error.filename or options.file}: {error.strerror}.")


def convert(options: argparse.Namespace) -> None:
    with options.file.open("rb") as file:
        given = file.read(files.LARGEST_FILE + 1)
    data = files.read(given)
    if what := NOT_SHEETS.get(tidy_word(str(data.get("kind")))):
        raise Refusal(f"kind: this is {what}. Import it on the site, under Sheets.")
    sheet, note = filled.with_typing(files.read_sheet(data), given)
    if note:
        print(note, file=sys.stderr)
    printable = Printable(*sheet)
    if options.to == "pdf":
        style = layouts.Style(options.paper, options.look)
        content = render(layouts.sheet(printable, options.layout, style))
    else:
        content = TEXT_FORMS[options.to](printable).encode()
    if options.output:
        options.output.write_bytes(content)
    elif options.to == "pdf":
        output = Path(files.file_name(printable.document.title, "pdf"))
        if output.exists():
            raise Refusal(f"{output} exists already. Name it with -o to replace it.")
        output.write_bytes(content)
        print(output)
    else:
        sys.stdout.buffer.write(content)


def render(printout: layouts.Printout) -> bytes:
    from sheets.printing.engine import Engine
    from sheets.printing.joining import joined

    pdf = joined(list(map(Engine().render, printout.jobs())), printout.title)
    if pdf.missing:
        print(missing_warning(pdf.missing), file=sys.stderr)
    return pdf.content
