"""A throw-away Neo4j Community server on loopback, for `make neo4j`, tests and benchmarks."""

import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Self

_POM = Path(__file__).with_name("neo4j.pom.xml")
_JARS = Path(__file__).parent.parent / "build" / "neo4j-jars"
_OPENS = [f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")]
_BRIEF = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m")
_START_SECONDS = 180

_SETTINGS = """
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
server.default_listen_address=127.0.0.1
server.default_advertised_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.https.enabled=false
server.memory.pagecache.size=1g
db.memory.transaction.max={memory}
db.tx_log.preallocate=false
"""


def missing_tool() -> str | None:
    needed = ["java"] if _JARS.is_dir() else ["java", "mvn"]
    return next((tool for tool in needed if not shutil.which(tool)), None)


def fetch_jars() -> Path:
    if not _JARS.is_dir():
        partial = _JARS.with_suffix(".partial")
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
        options = ["-DincludeScope=runtime", f"-DoutputDirectory={partial}"]
        subprocess.run(["mvn", "-B", "-q", "-f", _POM, goal, *options], check=True, stdout=2)
        partial.rename(_JARS)
    return _JARS


class Server:
    """Runs inside a `with` block, on a free port, with its data in `home`.

    For a `brief` run, Java skips the compiling that pays only over minutes of work.
    """

    def __init__(self, home: Path, transaction_memory: str = "0", brief: bool = False) -> None:
        self._options = [*_OPENS, *(_BRIEF if brief else ())]
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.home = home
        self.environment = {
            "NEO4J_URI": f"bolt://127.0.0.1:{self._port}",
            "NEO4J_USERNAME": "neo4j",
            "NEO4J_PASSWORD": secrets.token_hex(12),
            "NEO4J_DATABASE": "neo4j",
        }
        (home / "conf").mkdir(parents=True)
        (home / "conf/neo4j.conf").write_text(
            _SETTINGS.format(port=self._port, memory=transaction_memory)
        )

    def __enter__(self) -> Self:
        from neo4j import GraphDatabase

        self.start()
        try:
            with GraphDatabase.driver(self.environment["NEO4J_URI"], auth=("neo4j", "neo4j")) as db:
                db.execute_query(
                    "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password",
                    password=self.environment["NEO4J_PASSWORD"],
                    database_="system",
                )
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def pid(self) -> int:
        return self._process.pid

    def command(self, main_class: str) -> list[str]:
        return ["java", "-Xmx2g", *self._options, "-cp", f"{fetch_jars()}/*", main_class]

    def start(self) -> None:
        log = self.home / "console.log"
        folders = [f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}"]
        with log.open("w") as output:
            self._process = subprocess.Popen(
                [*self.command("org.neo4j.server.CommunityEntryPoint"), *folders],
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + _START_SECONDS
        while not self._is_listening():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                logs = [log, *self.home.glob("logs/neo4j.log")]
                raise RuntimeError("Neo4j did not start:\n" + "".join(map(Path.read_text, logs)))
            time.sleep(0.2)

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def wait(self) -> None:
        self._process.wait()


def main() -> None:
    if tool := missing_tool():
        sys.exit(f"Neo4j needs Java 17 or 21 and Maven, and `{tool}` is not on the PATH.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
            for key, value in server.environment.items():
                print(f"export {key}={value}", flush=True)
            print("# Paste these into another terminal. Ctrl-C ends it and its data.", flush=True)
            server.wait()
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
