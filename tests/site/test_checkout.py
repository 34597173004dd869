"""The checkout's own files must not disturb what is installed in its .venv."""

import json

from autograder.paths import BOOK_ROOT


def test_our_package_json_leaves_jupyterlabs_scripts_as_they_are():
    """Node.js applies `type` to every script below the file, and JupyterLab's then fail."""
    assert "type" not in json.loads((BOOK_ROOT / "package.json").read_bytes())
