"""Where the schemas and queries lie: inside an installed package, or beside a checked-out one."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "schemas").is_dir() else _PACKAGE.parent

SCHEMAS = _ROOT / "schemas"
CYPHER = _ROOT / "cypher"
