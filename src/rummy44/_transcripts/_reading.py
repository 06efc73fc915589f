"""Following what a file says, and saying again what was followed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from rummy44._records._errors import RecordError, blaming
from rummy44._records._history import checked_tags
from rummy44._records._notes import checked_comment, player_names
from rummy44._transcripts._course import Outset, Steps, not_now, opened
from rummy44._transcripts._entries import NewDeal, written
from rummy44._transcripts._files import Draft, Saved
from rummy44._transcripts._telling import Said, is_head, told
from rummy44._transcripts._wording import Reader


def followed(draft: Draft) -> tuple[Outset, Steps, Mapping[str, str]]:
    outset, language, tags = draft.outset, draft.language, checked_tags(draft.tags)
    with blaming(language and language.where):
        reader = Reader(
            outset.rules, outset.seat, player_names(tags), language.text if language else "en"
        )
    steps = _commented(opened(outset), draft, range(1))
    marked = None
    is_whole = False  # A writer that marks its deals has put each fact under its own step.
    for numbers, group in _groups(draft, reader):
        head, blame = group[0]
        if isinstance(head, NewDeal):
            if head.number == marked:
                with blame():
                    raise not_now(head)
            is_whole, marked = is_whole or numbers[0] == 1, head.number
        steps = _commented(told(steps, group, reader, is_whole=is_whole), draft, numbers)
    return outset, steps, tags


def _groups(draft: Draft, reader: Reader) -> Iterator[tuple[range, list[Said]]]:
    """Each move or the like with the lines that follow it, and the numbers of them all."""
    group: list[Said] = []
    first = 1
    for number, (text, where) in enumerate(draft.lines, start=1):
        try:
            with blaming(where):
                entries = reader.read(text)
        except RecordError:
            if group:  # An earlier fault comes first.
                yield range(first, number), group
            raise
        if group and is_head(entries[0]):
            yield range(first, number), group
            group, first = [], number
        group += [(entry, partial(blaming, where)) for entry in entries]
    if group:
        yield range(first, len(draft.lines) + 1), group


def _commented(steps: Steps, draft: Draft, numbers: range) -> Steps:
    comments = []
    for comment in filter(None, map(draft.comments.get, numbers)):
        with blaming(comment.where):
            comments.append(checked_comment(comment.text))
    return with_comment(steps, "\n".join(comments), is_added=True) if comments else steps


def with_comment(steps: Steps, comment: str, *, is_added: bool = False) -> Steps:
    """On the last step that anyone told of."""
    last = steps.last
    if len(steps) > 1 and isinstance(last.head, NewDeal) and not last.facts:
        return with_comment(steps.before, comment, is_added=is_added).then(last)
    whole = f"{last.comment}\n{comment}".strip("\n") if is_added else comment
    return steps.before.then(last._replace(comment=whole))


def saved(outset: Outset, steps: Steps, tags: Mapping[str, str]) -> Saved:
    lines: list[str] = []
    comments = {}
    for step in steps:
        lines += map(written, (step.head, *step.facts))
        if step.comment:
            comments[len(lines)] = step.comment
    return Saved(outset, lines, comments, tags)
