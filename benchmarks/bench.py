"""What the parts of one run share: a scratch folder, the peers, and the courses."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.client import Client
from benchmarks.courses import write_course
from benchmarks.servers import Product
from studyguide.explorers.catalogue import BUILT_IN

HALL_SIZES = (500, 1000, 3000)


@dataclass(frozen=True)
class Bench:
    scratch: Path
    peers: Path  # the virtual environment that holds requirements.txt
    baseline: Path | None = None  # another checkout's `studyguide` command, to compare with
    students: Sequence[int] = HALL_SIZES
    quick: bool = False  # few turns and a short timetable, for trying a change

    def product(self, times: int = 1) -> Product:
        """With no progress data, on a course `times` the bundled one. The cache is shared."""
        course = self.scratch / f"course-{times}"
        if not course.exists():
            write_course(course, times)
        return Product(course, self.folder(), self.scratch / "cache")

    def versions(self) -> dict[str, Product]:
        """This checkout on the bundled course, and the baseline if there is one."""
        versions = {"This version": self.product()}
        if self.baseline:
            cache = self.scratch / "baseline-cache"
            versions["Baseline"] = replace(self.product(), executable=self.baseline, cache=cache)
        return versions

    def editable_product(self, times: int) -> Product:
        """The same, on a copy of the course."""
        product, copy = self.product(times), self.folder() / "course"
        shutil.copytree(product.course, copy)
        return Product(copy, product.data, product.cache)

    async def started_before(self) -> Product:
        """On the bundled course, with the database and the cache that an earlier run leaves."""
        product = self.product()
        with product.running() as server, closing(Client(server)) as client:
            for name in BUILT_IN:
                await client.get(f"/explore/{name}")
        return product

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))
