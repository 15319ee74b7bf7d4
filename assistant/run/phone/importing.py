"""Imports from the site's bundles of compiled modules, which is much quicker than from a thousand files.

The site holds this as `sitecustomize`, so it runs before Pyodide's own imports, and can use only what is
built into Python.
"""

import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec

BUNDLE = ".modules"


class Bundles:
    """Each is a marshalled dictionary from a source's path, or a generated text, to its marshalled code."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._code: dict[str, bytes] = {}
        # What had to be compiled after all. The build starts the app once, and makes a bundle of this.
        self.generated: dict[str, bytes] = {}
        for name in os.listdir(folder):  # noqa: PTH208
            if name.endswith(BUNDLE):
                with open(f"{folder}/{name}", "rb") as file:  # noqa: PTH123
                    self._code |= marshal.loads(file.read())

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = f"{stem}/__init__.py" in self._code
        source = f"{stem}/__init__.py" if is_package else f"{stem}.py"
        if source not in self._code:
            return None
        spec = ModuleSpec(name, self, origin=f"{self._folder}/{source}", loader_state=source)  # type: ignore[arg-type]
        spec.has_location = True
        spec.submodule_search_locations = [f"{self._folder}/{stem}"] if is_package else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind."""

    def exec_module(self, module: object) -> None:
        source = vars(module)["__spec__"].loader_state
        exec(marshal.loads(self._code[source]), vars(module))
        del self._code[source]
        if source == "dataclasses.py":
            vars(module)["exec"] = self._exec_generated

    def _exec_generated(self, text: str, *scopes: dict[str, object]) -> None:
        """A dataclass's methods are written as text. Compiling those took a seventh of the imports' time."""
        if text not in self._code:
            self._code[text] = self.generated[text] = marshal.dumps(compile(text, "<string>", "exec"))
        exec(marshal.loads(self._code[text]), *scopes)


if __name__ == "sitecustomize":
    # Loading makes no garbage, and looking for some is slow. static/phone/program.js turns it on again.
    gc.disable()
    bundles = Bundles(os.environ["PYTHONPATH"])
    # After the finders of what is built in.
    sys.meta_path.insert(2, bundles)
