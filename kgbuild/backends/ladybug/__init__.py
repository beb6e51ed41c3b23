"""Cypher with no server: the embedded engine Ladybug, on a cache that follows the graph."""

from kgbuild.errors import KgbuildError

try:
    import ladybug

    # Ladybug loads its native library on first use, which fails if two threads do it at once.
    ladybug.Database.get_version()
except (ImportError, OSError, RuntimeError) as error:
    raise KgbuildError(
        "the Cypher engine Ladybug cannot load. It needs OpenSSL 3: on macOS run `brew install"
        " openssl@3`, and on Windows install OpenSSL 3 and put its bin folder on PATH. Only `query`"
        f" without --neo4j needs it. ({' '.join(str(error).split())})"
    ) from error
