"""Calls that show the graph in a browser."""

from __future__ import annotations

from contextlib import AbstractContextManager, suppress
from time import sleep

from kgbuild.api.asking import Asking
from kgbuild.api.correcting import Correcting


class Exploring(Asking, Correcting):
    def serve(self, port: int | None = None, browser: bool = True) -> None:
        """Run the explorer on this machine until Ctrl-C, and open it in the browser.

        The port is 8642, or a free one if that is taken. The address is printed.
        """
        import webbrowser

        with self.serving(port) as address, suppress(KeyboardInterrupt):
            print(address, flush=True)
            if browser:
                webbrowser.open(address)
            while True:
                sleep(3600)  # unlike waiting for a thread, Ctrl-C ends this on Windows too

    def serving(self, port: int | None = None) -> AbstractContextManager[str]:
        """Run the explorer in the background of a `with` block, which is given its address."""
        from kgbuild.explorer.server import running

        return running(self, port)
