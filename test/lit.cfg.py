# ruff: noqa: F821
"""Configuration of the lit tests; `config` is supplied by lit."""

import os
import subprocess
from pathlib import Path

import lit.formats

build = Path(config.build_dir)
cuda = Path(config.cuda_dir)

config.name = "cuplumb"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".cu", ".ll", ".ptx", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(Path(config.source_dir, "test"))
config.test_exec_root = str(build / "test")

folders = [build / "bin", config.llvm_bin, cuda / "bin", build / "venv" / "bin"]
config.environment["PATH"] = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
config.environment["CUDA_HOME"] = str(cuda)
# Tests leave the user's own caches alone.
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")

config.substitutions += [
    ("%{source}", config.source_dir),
    ("%{build}", config.build_dir),
    ("%{clang-cuda}", "clang++ -x cuda %{cuda-flags}"),
    (
        "%{cuda-flags}",
        f"--cuda-path={cuda} --offload-arch=sm_90 -Wno-unknown-cuda-version "
        f"-isystem {cuda}/include/cccl",
    ),
    ("%{cuda-libs}", f"-L{cuda}/lib64 -lcudart_static -ldl -lrt -pthread"),
    ("%{cuda}", str(cuda)),
    ("%{ptxas}", "ptxas -arch=sm_90 -o /dev/null"),
]

if (build / "conda" / "installed").exists():
    config.available_features.add("conda-tools")

gpu_query = subprocess.run([Path(config.llvm_bin, "nvptx-arch")], capture_output=True)
if gpu_query.stdout.startswith(b"sm_"):
    config.available_features.add("gpu")
    config.substitutions.append(("%{gpu-arch}", gpu_query.stdout.split()[0].decode()))
