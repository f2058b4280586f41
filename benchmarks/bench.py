"""What the parts of one run share: a scratch folder, the peers, and the courses."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.courses import write_course
from benchmarks.servers import Product


@dataclass(frozen=True)
class Bench:
    scratch: Path
    peers: Path  # the virtual environment that holds requirements.txt

    def product(self, times: int = 1) -> Product:
        """With no progress data, on a course `times` the bundled one. The cache is shared."""
        course = self.scratch / f"course-{times}"
        if not course.exists():
            write_course(course, times)
        return Product(course, self.folder(), self.scratch / "cache")

    def editable_product(self, times: int) -> Product:
        """The same, on a copy of the course."""
        product, copy = self.product(times), self.folder() / "course"
        shutil.copytree(product.course, copy)
        return Product(copy, product.data, product.cache)

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))
