"""What a table shows of each kind of JSON row."""

from kgbuild.cli.output import Row


def entity(row: Row) -> Row:
    return {
        "name": row["name"],
        "type": row["type"],
        "aliases": [alias for alias in row["aliases"] if alias != row["name"]],
        "documents": len(row["documents"]),
        "id": row["id"],
    }


def fact(row: Row) -> Row:
    doubts = filter(None, ("not" if row["negated"] else None, row["modality"]))
    surest = max(row["evidence"], key=lambda evidence: evidence["confidence"])
    more = len(row["evidence"]) - 1
    speaker = row["attributed_to"] and f"says {row['attributed_to']}"
    return {
        "subject": row["subject"]["name"],
        "relation": "".join(f"({doubt}) " for doubt in doubts) + row["relation"],
        "object": row["object"]["name"],
        "details": ", ".join(filter(None, (_details(row["qualifiers"]), speaker))),
        "conf": f"{row['confidence']:.2f}",
        "quote": _cited(surest) + (f" and {more} more" if more else ""),
    }


def colleague(row: Row) -> Row:
    return {
        "colleague": row["colleague"],
        "organization": row["organization"],
        "when": [*dict.fromkeys(filter(None, (row["basis"], *map(_details, row["theirs"]))))],
        "conf": f"{row['confidence']:.2f}",
        "quotes": [*dict.fromkeys(map(_cited, row["theirs"] + row["own"]))],
    }


def _details(qualifiers: Row) -> str:
    """Such as "engineer, 2019–2021"."""
    start, end = qualifiers.get("start"), qualifiers.get("end")
    ended = qualifiers.get("ended")
    period = (start and end and f"{start}–{end}") or (start and f"from {start}")
    parts = (
        qualifiers.get("role"),
        period or (end and f"until {end}") or qualifiers.get("time"),
        qualifiers.get("place") and f"in {qualifiers['place']}",
        ended and not end and "ended",
        qualifiers.get("future") and "future",
    )
    return ", ".join(part for part in parts if part)


def _cited(evidence: Row) -> str:
    page = f", p. {evidence['page']}" if evidence.get("page") else ""
    return f"“{' '.join(evidence['quote'].split())}” ({evidence['document']}{page})"
