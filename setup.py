"""Maps the top-level asset folders into the package, so `importlib.resources` finds them."""

from setuptools import find_namespace_packages, setup

ASSETS = {f"studyguide.{name}": name for name in ("templates", "static", "content")}

setup(
    packages=[*find_namespace_packages("app", include=["studyguide*"]), *ASSETS],
    package_dir={"studyguide": "app/studyguide", **ASSETS},
    include_package_data=False,
)
