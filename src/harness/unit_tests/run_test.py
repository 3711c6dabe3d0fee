"""Runs one test of unittest or pytest, and tells the judge how it went.

Arguments: FRAMEWORK FILE NAME PART PARTS. With no NAME it lists the file's tests, and with no FILE
it only starts. The result goes to a file, after a key that is read and deleted before any of the
student's code runs.
"""

from __future__ import annotations

import importlib.util
import os
import sys
import traceback
import types
import unittest
from collections.abc import Iterator
from typing import Any

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# What the tests call their own folder, as in `from tests.helpers import GRID`.
PACKAGE = "tests"

# How it went, and why.
Outcome = tuple[str, str]


def outcome_of(error: BaseException) -> Outcome:
    """Also prints the frames of the tests and the student, without those of libraries."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        it for it in frames if it.filename.startswith(ROOT) and it.filename != __file__
    ]
    last = "".join(traceback.format_exception_only(type(error), error))
    sys.stderr.write("".join(traceback.format_list(own)) + last)
    if isinstance(error, SystemExit):
        return "exited", ""
    if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
        return "failed", str(error) or (own[-1].line if own else "") or ""
    return "error", last.strip()


def worst(outcomes: list[Outcome]) -> Outcome:
    """With none at all, the run was cut short."""
    failures = [it for it in outcomes if it[0] != "passed"]
    return (failures or outcomes or [("exited", "")])[0]


class UnittestResult(unittest.TestResult):
    def __init__(self) -> None:
        super().__init__()
        self.outcomes: list[Outcome] = []

    def addSuccess(self, test: Any) -> None:
        self.outcomes.append(("passed", ""))

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.outcomes.append(("passed", ""))

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.outcomes.append(("failed", "it was expected to fail"))

    def addSkip(self, test: Any, reason: str) -> None:
        self.outcomes.append(("skipped", reason))

    def addError(self, test: Any, err: Any) -> None:
        self.outcomes.append(outcome_of(err[1]))

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err and not self.outcomes:
            print(str(subtest).rpartition(") (")[2].rstrip(")"), file=sys.stderr)
            self.addError(test, err)


def flattened(suite: Any) -> Iterator[Any]:
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


def with_unittest(path: str, name: str) -> Outcome:
    within = os.path.splitext(os.path.relpath(path, ROOT))[0].split(os.sep)
    spec = importlib.util.spec_from_file_location(".".join([PACKAGE, *within]), path)
    if spec is None or spec.loader is None:
        return "absent", ""
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = sys.modules[within[-1]] = module
    spec.loader.exec_module(module)
    found = flattened(unittest.defaultTestLoader.loadTestsFromModule(module))
    tests = {test.id().removeprefix(test.__module__ + "."): test for test in found}
    if not name:
        is_run = [not is_skipped(test) for test in tests.values()]
        return "listed", "\n".join(it for it, runs in zip(tests, is_run) if runs)
    if name not in tests:
        return "absent", ""
    result = UnittestResult()
    unittest.TestSuite([tests[name]]).run(result)
    return worst(result.outcomes)


def is_skipped(test: Any) -> bool:
    method = getattr(test, test.id().rpartition(".")[2], None)
    return any(getattr(it, "__unittest_skip__", False) for it in (test, method))


class PytestPlugin:
    def __init__(self, name: str, part: int, parts: int) -> None:
        self.name, self.part, self.parts = name, part, parts
        self.names: list[str] = []
        self.outcomes: list[Outcome] = []
        self.excused: set[str] = set()
        self.finds_none = False

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if not item.get_closest_marker("skip")]
        self.names = [
            ".".join(item.nodeid.partition("[")[0].split("::")[1:]) for item in items
        ]
        chosen = [item for item, name in zip(items, self.names) if name == self.name]
        items[:] = chosen[self.part :: self.parts]
        self.finds_none = not items
        self.excused = {
            item.nodeid for item in items if item.get_closest_marker("xfail")
        }

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            self.outcomes.append(("skipped", str(report.longrepr[2])))

    def pytest_exception_interact(self, call: Any) -> None:
        error = call.excinfo.value
        is_wrapped = type(error).__name__ == "CollectError" and error.__cause__
        self.outcomes.insert(0, outcome_of(error.__cause__ if is_wrapped else error))

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed:
            self.outcomes.append(("failed", report.longreprtext))
        elif report.skipped and not (
            report.nodeid in self.excused and hasattr(report, "wasxfail")
        ):
            self.outcomes.append(("skipped", ""))
        elif report.when == "call":
            self.outcomes.append(("passed", ""))


def with_pytest(pytest: Any, path: str, name: str, part: int, parts: int) -> Outcome:
    plugin = PytestPlugin(name, part, parts)
    options = [
        "-c",
        os.devnull,
        "--rootdir",
        ROOT,
        "--confcutdir",
        ROOT,
        "-s",
        "--tb=no",
    ]
    for unused in [
        "cacheprovider",
        "faulthandler",
        "junitxml",
        "doctest",
        "pastebin",
        "stepwise",
    ]:
        options += ["-p", "no:" + unused]
    code = pytest.main([*options, path], plugins=[plugin])
    if (
        plugin.finds_none
        and not plugin.outcomes
        and code == pytest.ExitCode.NO_TESTS_COLLECTED
    ):
        return (
            ("absent", "")
            if name
            else ("listed", "\n".join(dict.fromkeys(plugin.names)))
        )
    outcome = worst(plugin.outcomes)
    # Only a session that came to its end has passed.
    return ("exited", "") if outcome[0] == "passed" and code != 0 else outcome


def main() -> None:
    framework, file, name, part, parts = sys.argv[1:]
    with open(".judge-key") as key_file:
        key = key_file.read()
    os.remove(".judge-key")
    channel = os.open(".judge-result", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    write, end = os.write, os._exit
    # Installed plug-ins would make a grade depend on the machine.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    pytest = importlib.import_module("pytest") if framework == "pytest" else None
    write(channel, f"{key} started\n".encode())
    if not file:
        return

    path = os.path.join(ROOT, file)
    sys.path[:1] = [os.path.dirname(path), ROOT]
    sys.argv[1:] = []
    if os.path.basename(file) != PACKAGE + ".py":
        sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
        sys.modules[PACKAGE].__path__ = [ROOT, os.path.join(ROOT, PACKAGE)]
    try:
        if pytest:
            state, message = with_pytest(pytest, path, name, int(part), int(parts))
        else:
            state, message = with_unittest(path, name)
    except BaseException as error:  # noqa: BLE001 (whatever it is, it is the test's result)
        state, message = outcome_of(error)
    write(channel, f"{key} {state}\n{message}".encode(errors="replace"))
    # No exit hook or thread of the student's gets a last word.
    sys.stderr.flush()
    end(0)


if __name__ == "__main__":
    main()
