"""A pytest plugin that tries mutants: tests are collected once, and each mutant gets a fork.

A mutant meets the tests that reach its statement, the likeliest killers first, until one fails or
hangs. A test kills only if it passes alone without the mutant.
"""

import contextlib
import gc
import importlib
import os
import pkgutil
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import coverage
import pytest
from hypothesis import Phase, settings

from tools.mutate.suspects import Suspects

FAILED, BROKEN = 3, 4  # a fork's exit codes
MOST_BYTES = 2**32


class Trials:
    """Tries each of some mutants for `seconds` at most, and calls `tell` with it and its fate."""

    def __init__(self, mutants, seconds, selection, tell):
        self.mutants, self.seconds, self.selection, self.tell = mutants, seconds, selection, tell
        self.scratch = Path(tempfile.mkdtemp())
        self.alone = {}  # what a test takes with no mutant and no other test; None if it fails
        self.coverage = coverage.Coverage(
            self.scratch / "lines", include=sorted({str(mutant.path) for mutant in mutants})
        )
        self.coverage.start()
        for part in "flashlights", "hive", "log", "formats":
            package = importlib.import_module(f"fireflies.{part}")
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                importlib.import_module(module.name)
        self.coverage.stop()
        data = self.coverage.get_data()
        self.imported = {Path(name): set(data.lines(name)) for name in data.measured_files()}

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self):
        settings.register_profile("unshrunk", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("unshrunk")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(FAILED)

    def pytest_runtestloop(self, session):
        self.tests = session.items
        self.config = session.config
        self.survey()
        gc.freeze()  # or a fork's first collection would copy every page of the parent
        for mutant in self.mutants:
            self.tell(mutant, self.fate(mutant))
        shutil.rmtree(self.scratch)
        return True

    def survey(self):
        """Run every test once, to learn what it costs and which lines it reaches."""

        def run_all():
            self.coverage.start()
            for number in self.run(range(len(self.tests))):
                self.coverage.switch_context(str(number))
            self.coverage.stop()
            self.coverage.save()
            (self.scratch / "modules").write_text(" ".join(sys.modules), "utf-8")

        code, times = self.forked(run_all)
        if code:
            sys.exit(f"{self.tests[len(times) - 1].nodeid} fails without a mutant")
        self.costs = times
        data = coverage.CoverageData(self.scratch / "lines")
        data.read()
        reach = {
            Path(name): {
                line: frozenset(int(test) for test in tests if test.isdigit())
                for line, tests in data.contexts_by_lineno(name).items()
            }
            for name in data.measured_files()
        }
        self.suspects = Suspects(self.tests, self.costs, reach)
        for name in (self.scratch / "modules").read_text("utf-8").split():
            with contextlib.suppress(ImportError):  # one that a test made up
                importlib.import_module(name)  # once here, and not in every fork

    def fate(self, mutant):
        order = self.suspects.ranked(mutant)
        while order:
            code, times = self.forked(lambda order=order: self.meet(mutant, order))
            if code == BROKEN:
                sys.exit(f"this mutant could not be tried:\n{mutant}")
            if not code:
                break
            test, rest = order[len(times) - 1], order[len(times) :]
            limit = self.limit(test)
            if self.passes_alone(test) and (code == FAILED or limit >= self.limit(test)):
                self.suspects.note_kill(mutant, test)
                return "killed" if code == FAILED else "hung"
            order = [test, *rest] if self.passes_alone(test) else rest
        imported = self.imported.get(mutant.path.resolve(), set())
        on_import = imported & set(mutant.statement) - {mutant.lines.start}
        return "killed" if on_import and self.dies_on_import(mutant) else "survived"

    def meet(self, mutant, order):
        mutant.apply()
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        for test in self.run(order):
            if time.process_time() > self.seconds:
                return
            signal.setitimer(signal.ITIMER_PROF, self.limit(test))
            signal.setitimer(signal.ITIMER_REAL, 15 + 4 * self.limit(test))

    def limit(self, test):
        return 0.5 + 3 * (self.alone.get(test) or self.costs[test])

    def passes_alone(self, test):
        if test not in self.alone:
            code, times = self.forked(lambda: list(self.run([test])))
            self.alone[test] = None if code else times[0]
        return self.alone[test] is not None

    def run(self, order):
        """In a fork: run some tests, giving each one's number first."""
        for test, later in zip(order, [*order[1:], None], strict=True):
            yield test
            os.write(self.pipe, b"%f " % time.process_time())
            following = None if later is None else self.tests[later]
            self.config.hook.pytest_runtest_protocol(item=self.tests[test], nextitem=following)

    def forked(self, work):
        """A fork's exit code, and the CPU time of each test that it began."""
        with tempfile.TemporaryFile() as starts, tempfile.TemporaryDirectory() as folder:
            self.pipe = starts.fileno()
            if not (child := os.fork()):
                try:
                    os.setpgid(0, 0)
                    self.config._tmp_path_factory._basetemp = Path(folder)
                    work()
                    os._exit(0)
                except KeyboardInterrupt:  # a test's own, which a mutant has let through
                    os._exit(FAILED)
                finally:
                    os._exit(BROKEN)
            _, status, usage = os.wait4(child, 0)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child, signal.SIGKILL)
            starts.seek(0)
            marks = [*map(float, starts.read().split()), usage.ru_utime + usage.ru_stime]
        times = [max(end - start, 0.001) for start, end in zip(marks, marks[1:], strict=False)]  # noqa: RUF007
        return os.waitstatus_to_exitcode(status), times

    def dies_on_import(self, mutant):
        """What makes a table on import has already run here, so it gets a process of its own."""
        shutil.copytree("src", self.scratch / "src", dirs_exist_ok=True)
        (self.scratch / mutant.path).write_text(mutant.file(), "utf-8")
        command = [sys.executable, "-m", "pytest", "-x", "--tb=no", *self.selection]
        env = os.environ | {"PYTHONPATH": str(self.scratch / "src")}
        with contextlib.suppress(subprocess.TimeoutExpired):
            done = subprocess.run(command, env=env, capture_output=True, timeout=4 + self.seconds)
            return done.returncode != 0
        return False
