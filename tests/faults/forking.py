"""`studyguide serve`, forked from a process that has already done the slow imports."""

import multiprocessing
import pkgutil
import sys

from studyguide.web import routes
from tests.servers import Server

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [
        "studyguide.cli.serving",
        *(module.name for module in pkgutil.iter_modules(routes.__path__, f"{routes.__name__}.")),
    ]
)


def _serve(arguments, log):
    from studyguide.cli import app

    with log.open("a") as sys.stdout:
        sys.stderr = sys.stdout
        app(["serve", *arguments])


class _Fork(_forks.Process):
    def poll(self):
        return self.exitcode


class ForkedServer(Server):
    def start(self):
        arguments = [*self._course_and_data(), "--port", str(self.port), *self.arguments]
        self.process = _Fork(target=_serve, args=(arguments, self.log))
        self.process.start()
        return self.wait()

    def kill(self):
        self.process.kill()
        self.process.join()
