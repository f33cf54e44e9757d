# ruff: noqa: F821
"""Configuration of the lit tests; `config` is supplied by lit."""

import os
from pathlib import Path

import lit.formats

build = Path(config.build_dir)

config.name = "cuplumb"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".cu", ".ll", ".ptx", ".test"]
config.excludes = ["Inputs", "Unit"]
config.test_source_root = str(Path(config.source_dir, "test"))
config.test_exec_root = str(build / "test")

config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), config.llvm_bin, os.environ["PATH"]]
)
config.substitutions.append(("%{source}", config.source_dir))
config.substitutions.append(("%{build}", config.build_dir))
