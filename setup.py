import runpy
from pathlib import Path

from setuptools import Distribution, find_packages, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

KERNEL = Path("retrogames", "kernel")
compiling = runpy.run_path(str(KERNEL / "build.py"))


class BuildWithKernel(build_py):
    def run(self):
        super().run()
        folder = KERNEL if self.editable_mode else Path(self.build_lib, KERNEL)
        try:
            compiling["build"](folder / compiling["LIBRARY"])
        except OSError as error:
            self.warn(f"the searches will be slow, since the kernel was not built: {error}")


class PlatformDistribution(Distribution):
    def has_ext_modules(self):
        return True


class PlatformWheel(bdist_wheel):
    def get_tag(self):
        """The kernel is loaded with ctypes, so one wheel serves every version of Python."""
        return "py3", "none", super().get_tag()[2]


setup(
    # setup.cfg's "find:" cannot add images/, which lies beside the package, to what it finds.
    packages=[*find_packages(include=["retrogames*"]), "retrogames.images"],
    # A compiler of some 400 MB, which pip fetches for the build alone.
    setup_requires=[] if compiling["has_compiler"]() else ["ziglang"],
    distclass=PlatformDistribution,
    cmdclass={"build_py": BuildWithKernel, "bdist_wheel": PlatformWheel},
)
