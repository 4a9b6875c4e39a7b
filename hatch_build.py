"""Compiles the modules that pyproject.toml lists, with mypyc, when RASPAD_COMPILE=1. Otherwise it does nothing."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NO_COMPILER = """\
RASPAD_COMPILE=1 needs a C compiler and Python's headers, and they do not work here ({error}).
  Debian or Ubuntu: apt install gcc python3-dev
  macOS:            xcode-select --install
  Windows:          Microsoft C++ Build Tools
Or leave RASPAD_COMPILE out: the plain build plays the same games, and needs no compiler."""


class CompileHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return self.config["compile-requires"] if _is_wanted() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not _is_wanted():
            return
        if version == "editable":
            raise SystemExit("RASPAD_COMPILE=1 cannot go with --editable: compiled modules would hide your edits.")
        # Nothing is built in the checkout, where it would hide the source from the next run.
        self._folder = TemporaryDirectory()
        work, package = Path(self._folder.name), Path(self.root, "src", "raspad")
        _require_compiler(work / "probe")
        built = _compile(package, compiled_sources(package, self.config), work)
        files = [path for path in built.rglob("*") if path.is_file()]
        build_data["force_include"].update({str(path): path.relative_to(built).as_posix() for path in files})
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if _is_wanted():
            self._folder.cleanup()


def compiled_sources(package: Path, config: dict[str, Any]) -> list[Path]:
    """List the source files that the compiled build compiles."""

    def matching(patterns: list[str]) -> set[Path]:
        found = {pattern: list(package.glob(pattern)) for pattern in patterns}
        if stale := [pattern for pattern, paths in found.items() if not paths]:
            raise SystemExit(f"pyproject.toml lists modules for the compiled build that are not there: {stale}")
        return {path for paths in found.values() for path in paths}

    return sorted(matching(config["compile"]) - matching(config["leave-plain"]))


def _is_wanted() -> bool:
    value = os.environ.get("RASPAD_COMPILE", "")
    if value not in ("", "0", "1"):
        raise SystemExit(f"RASPAD_COMPILE is 1 for the compiled build, or 0 for the plain one, not {value!r}.")
    return value == "1"


def _require_compiler(work: Path) -> None:
    """Build an empty extension, so that a missing compiler is named at once."""
    from setuptools import Extension
    from setuptools.errors import BaseError, CCompilerError

    work.mkdir()
    (work / "probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    try:
        _build([Extension("probe", [str(work / "probe.c")])], work)
    except (BaseError, CCompilerError) as error:
        raise SystemExit(NO_COMPILER.format(error=error)) from None


def _compile(package: Path, sources: list[Path], work: Path) -> Path:
    """Translate the sources to C and build them. Returns the folder of extension modules."""
    from mypyc.build import mypycify

    # The build has few of Raspad's dependencies, so only the compiled modules' own types are checked.
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports", f"--cache-dir={work / 'cache'}"]
    with chdir(package.parent):
        extensions = mypycify(
            [*options, *(str(path.relative_to(package.parent)) for path in sources)],
            opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
            debug_level="0",
            multi_file=True,
            group_name="raspad",
            target_dir=str(work / "c"),
        )
    if os.name != "nt":
        for extension in extensions:
            # A fused multiply-add rounds differently from Python, and a seed must give the same games.
            extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
    return _build(extensions, work)


def _build(extensions: list[Any], work: Path) -> Path:
    from setuptools import Distribution
    from setuptools.command.build_ext import build_ext

    class BuildOnEveryCore(build_ext):
        """Compiles an extension's C files side by side. Nearly all of them belong to one extension."""

        def build_extensions(self) -> None:
            compile_files = self.compiler.compile
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                self.compiler.compile = lambda files, **options: list(
                    pool.map(lambda file: compile_files([file], **options)[0], files)
                )
                super().build_extensions()

    command = BuildOnEveryCore(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp, command.parallel = str(work / "lib"), str(work / "objects"), True
    command.ensure_finalized()
    command.run()
    return work / "lib"
