"""The errors that kgbuild raises on purpose."""


class KgbuildError(Exception):
    """Something the user can put right. The message is one line: the cause and the remedy."""


class DocumentError(KgbuildError):
    """About one document, so that others can go on. Worded to follow its name."""
