"""Find, in Python source, the strings that a reader may be shown."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from string import Formatter

from coursekit.language.phrases import HOLE

# Arguments and calls whose strings are settings, not words.
SETTINGS = re.compile(
    r"loc|ha|va|.*colou?rs?|.*style|ls|marker|cmap|.*coords|where|kind|axis|which|method|side|mode"
    r"|.*weight|hatch|histtype|.*scale|fmt|aspect|origin|scoring|strategy|loss|solver|criterion"
    r"|max_features|step|.*props|bbox|share[xy]|drawstyle|interpolation|average|alternative|dtype"
    r"|handle_unknown|encoding|orientation|multialignment|rotation_mode|multi_class|errors|divide"
    r"|linewidth|alpha|markersize"
)
SILENT_CALLS = re.compile(
    r"set_[xy]scale|subplot_mosaic|axis|set_aspect|.*warnings|[gsh]..attr|set_.*colou?r|ParamSpec"
    r"|TypeVar|einsum|errstate|secondary_.axis|_|N_|ngettext|exception|startswith|endswith"
)
NOT_WORDS = re.compile(r"\{=\w+\}|\$[^$]*\$|#\w{6}|\w+\.(csv|py|json)|\w*_\w*|^(True|False|None)$")


def shown_strings(source: str | ast.AST, with_errors: bool = False) -> Iterator[str]:
    """Too many does no harm, since only what is really shown is ever looked up."""
    node = ast.parse(source) if isinstance(source, str) else source
    if _is_silent(node) or (isinstance(node, ast.Raise) and not with_errors):
        return
    if text := _template(node):
        if re.search(r"[A-Za-z][a-z]", NOT_WORDS.sub("", text)):
            yield text.strip()
        children = [p.value for p in ast.walk(node) if isinstance(p, ast.FormattedValue)]
    else:
        children = list(ast.iter_child_nodes(node))  # type: ignore[arg-type]
    for child in children:
        yield from shown_strings(child, with_errors)


def _is_silent(node: ast.AST) -> bool:
    match node:
        case ast.Assert() | ast.Compare() | ast.arg() | ast.Assign([ast.Name("__all__")]):
            return True
        case ast.Expr(ast.Constant(doc)) if isinstance(doc, str):
            return True
        case ast.keyword(name, value) if name and not isinstance(value, ast.Call):
            return bool(SETTINGS.fullmatch(name))
        case ast.Dict(keys) if keys:
            return all(
                isinstance(k, ast.Constant) and SETTINGS.fullmatch(f"{k.value!s}") for k in keys
            )
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return bool(SILENT_CALLS.fullmatch(name))
    return False


def _template(node: ast.AST) -> str:
    match node:
        case ast.Constant(str(text)):
            return _numbered(_format_string(text))
        case ast.JoinedStr(parts):
            return _numbered("".join(map(_part, parts)))
    return ""


def _part(node: ast.AST) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value)
    assert isinstance(node, ast.FormattedValue)
    names = re.findall(r"[A-Za-z]\w*", ast.unparse(node.value))
    telling = [name for name in names if name not in ("np", "len", "sum", "round", "int")]
    return "{=" + [*telling, "n"][0] + "}"


def _format_string(text: str) -> str:
    if "$" in text or not re.search(r"\{\w*(:[^{}]*)?\}", text):
        return text
    return "".join(
        words + ("" if name is None else "{=" + (name if name.isidentifier() else "n") + "}")
        for words, name, _, _ in Formatter().parse(text)
    )


def _numbered(template: str) -> str:
    seen: Counter[str] = Counter()

    def rename(hole: re.Match[str]) -> str:
        seen[hole[1]] += 1
        return hole[0] if seen[hole[1]] == 1 else f"{{={hole[1]}_{seen[hole[1]]}}}"

    return HOLE.sub(rename, template)
