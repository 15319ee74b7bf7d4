"""Follows imports through source files without running them, so those inside functions count too.

It reads with patterns, since the phone's Python may be newer than this one.
"""

import re

_DOCSTRING = re.compile(r'""".*?"""', re.S)
_IMPORT = re.compile(
    r"^[ \t]*(?:from +(\.*)([\w.]*) +)?import +(\([^)]*\)|(?:\\\n|[^\n#;])+)"
    r"|(?:import_module|__import__)\([\"']([\w.]+)[\"']",
    re.M,
)


def module_of(path):
    """None for a file that is no module."""
    found = re.fullmatch(r"([\w/-]+?)(/__init__)?\.(py|[\w-]+\.so)", path)
    return found and found[1].replace("/", ".")


def imported_by(path, source):
    """With their packages, and with names that may be only a module's attributes."""
    names, code = {module_of(path)}, _DOCSTRING.sub("", source)
    for dots, base, listed, by_call in _IMPORT.findall(code):
        start = [*(path.split("/")[: -len(dots)] if dots else ()), *filter(None, [base])]
        parts = re.findall(r"(?:^|,)[\s(\\]*([\w.*]+)", re.sub(r"#.*", "", listed or by_call))
        names |= {".".join([*start, part]) for part in parts}
    # NumPy loads most of its packages when they are first named.
    names |= {f"numpy.{name}" for name in re.findall(r"\bnp\.(\w+)", code)}
    return {name.rsplit(".", cut)[0] for name in names for cut in range(name.count(".") + 1)}


def reached(files, roots):
    """What each module imports, for all in `files` that the roots lead to."""
    paths = {module_of(path): path for path in files}
    found, waiting = {}, list(roots)
    while waiting:
        if (name := waiting.pop()) in paths and name not in found:
            source = files[paths[name]].decode("latin-1") if paths[name].endswith(".py") else ""
            found[name] = imported_by(paths[name], source)
            waiting += found[name]
    return found
