"""Names in one spelling, whichever quotation marks and hyphens the typesetter chose."""

from dataclasses import replace

from kgbuild.types.findings import Findings, Referent, Statement

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐‑", "-") | {"\xa0": " "}
)


def plainly_typed(findings: Findings) -> Findings:
    """The evidence stays as it was written."""
    if not any(chr(mark) in findings.document.text for mark in _PLAIN):
        return findings
    referents, statements = map(_referent, findings.referents), map(_statement, findings.statements)
    return replace(findings, referents=tuple(referents), statements=tuple(statements))


def _plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def _referent(referent: Referent) -> Referent:
    written = (referent.name, *referent.forms, *referent.aliases)
    if all(_plain(name) == name for name in written):
        return referent
    return replace(
        referent,
        name=_plain(referent.name),
        forms=tuple(dict.fromkeys(map(_plain, referent.forms))),
        aliases=tuple(sorted(set(map(_plain, referent.aliases)))),
    )


def _statement(said: Statement) -> Statement:
    speaker = said.status.attributed_to
    return replace(
        said,
        relation=_plain(said.relation),
        status=replace(said.status, attributed_to=_plain(speaker)) if speaker else said.status,
        qualifiers={k: _plain(v) if isinstance(v, str) else v for k, v in said.qualifiers.items()},
    )
