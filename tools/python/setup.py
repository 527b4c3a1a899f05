"""Has CMake build the extension module, and puts it in the wheel with the library."""

import os
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

TOP = Path(__file__).resolve().parents[2]


class BuildWithCMake(build_ext):
    def run(self) -> None:
        build = self.build_temp
        python = f"-DPython3_EXECUTABLE={sys.executable}"
        self.spawn(["cmake", "-S", str(TOP), "-B", build, "-DSLIDEKIT_MPI=OFF", python])
        jobs = str(len(os.sched_getaffinity(0)))
        self.spawn(["cmake", "--build", build, "--parallel", jobs, "--target", "slidekit_python"])
        into = ["--component", "wheel", "--prefix", self.build_lib]
        self.spawn(["cmake", "--install", build, "--strip", *into])


setup(
    version=re.findall(r"^ +VERSION (\S+)$", (TOP / "CMakeLists.txt").read_text(), re.M)[0],
    ext_modules=[Extension("slidekit._core", [], py_limited_api=True)],
    cmdclass={"build_ext": BuildWithCMake},
    package_data={"slidekit": ["py.typed", "*.pyi"]},
    options={"bdist_wheel": {"py_limited_api": "cp39"}},
)
