"""The zip to upload. It holds the seed and the solutions, so it is not for students."""

import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from pathlib import Path

from autograder.authoring.handed_out_text import language_file
from autograder.course.catalogue import load_assignment
from autograder.course.folder import SEED_FILE, SETTINGS_FILE, Course
from autograder.files import read_tree, write_zip
from autograder.grading.engine import Engine
from autograder.paths import COURSEKIT, PACKAGE, SOLUTIONS
from coursekit.language import speaking

# At this course's versions, so that the hidden inputs and the marks are the same.
NEEDED = "ipython landlockpy libcst matplotlib numpy psutil pydantic pyseccomp tqdm tzdata"


def bundle(course: Course, name: str) -> Path:
    assignment = load_assignment(course, name)
    Engine(assignment, course.seed).prove([course.root])
    here = Path(__file__).parent
    grader = read_tree(PACKAGE, "autograder").items()
    python = f"{sys.version_info.major}.{sys.version_info.minor}"  # sure to have this NumPy
    files = {
        **{script: (here / script).read_bytes() for script in ("setup.sh", "run_autograder")},
        "assignment": name.encode(),
        "python-version": python.encode(),
        "requirements.txt": "\n".join(_requirements(assignment.tasks[0].libraries)).encode(),
        **{
            f"course/{file}": (course.root / file).read_bytes()
            for file in (SETTINGS_FILE, SEED_FILE)
        },
        **read_tree(course.own_code, "course/assignments"),
        **{path: data for path, data in grader if not path.startswith("autograder/bundle/")},
        **read_tree(SOLUTIONS, "solutions"),
        **read_tree(COURSEKIT, "coursekit"),
    }
    with speaking(course.settings.language):
        files |= language_file([assignment], solutions=False)
    archive = course.out / f"{name}-gradescope.zip"
    write_zip(archive, files.items())
    return archive


def _requirements(libraries: Sequence[str]) -> Iterator[str]:
    providers = packages_distributions() if libraries else {}
    for name in [
        *NEEDED.split(),
        *(p for library in libraries for p in providers.get(library, ())),
    ]:
        try:
            yield f"{name}=={version(name)}"
        except PackageNotFoundError:  # those for confinement, on another system than Linux
            yield name
