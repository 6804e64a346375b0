"""Sorts the options in `--help` by purpose, with the common ones first."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand

OTHER = "Other options"
_GROUPS = {
    "Common options": "--output --open --format --lang --extractor "
    "--profile --pages --password "
    "--verbose --quiet --help",
    "The server": "--host --port --token --allow-host --keep --max-upload --max-storage",
    "Choosing files": "--files-from --archives --exclude --force-exclude --resume",
    "What the report shows": "--no-content --quote --quote-redacted --color",
    "What fails a file": "--config --isolated --baseline --write-baseline --fail-on "
    "--tolerated-share --select --ignore --severity --per-file-ignores --threshold "
    "--min-mean-characters",
    "A second opinion": "--llm-url --llm-model --llm-timeout",
    "Workers and limits": "--jobs --scheduler --timeout --max-memory --max-file-size --max-pages "
    "--max-lost-pages --max-nesting --max-members --max-unpacked --max-pixels",
}
_FLAGS = [(flag, title) for title, flags in _GROUPS.items() for flag in flags.split()]


class GroupedCommand(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for parameter in sorted(self.get_params(ctx), key=_place):
            if record := parameter.get_help_record(ctx):
                if parameter.param_type_name == "argument":
                    record = (str(parameter.metavar or record[0]), record[1])  # without its type
                sections[_place(parameter)[1]].append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)


def _place(parameter: Any) -> tuple[int, str]:
    if parameter.param_type_name == "argument":
        return -1, "Arguments"
    places = ((n, title) for n, (flag, title) in enumerate(_FLAGS) if flag in parameter.opts)
    return next(places, (len(_FLAGS), OTHER))
