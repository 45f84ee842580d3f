"""Compiles one version of a module, in which each edited function has the code of both and chooses as it runs.

So a function's bytecode and its place in the file are the same, whichever version is chosen.
"""
import ast
import warnings

SWITCH = "__gavel_new__"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
GENERATOR, COROUTINE, ASYNC_GENERATOR = 0x20, 0x80, 0x200
CALLS = {0: "return %s", GENERATOR: "return (yield from %s)", COROUTINE: "return await %s", ASYNC_GENERATOR: "async for x in %s: yield x"}


def switched(old, new, version, file, scope):
    is_new = scope[SWITCH] = version == "gavel_new"
    chosen = ast.parse(new if is_new else old, file)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            other = ast.parse(old if is_new else new)
        except SyntaxError:
            other = ast.parse("")
        olds, news = (declarations(tree, (), {}) for tree in ((other, chosen) if is_new else (chosen, other)))
        for key in news:
            if key in olds:
                merge(olds[key], news[key], is_new)
    return compile(chosen, file, "exec", 0, True)


def declarations(parent, path, found):
    """Returns the functions and classes by their names, each after those inside it."""
    for node in ast.iter_child_nodes(parent):
        key = path
        if isinstance(node, FUNCTIONS + (ast.ClassDef,)):
            key += (getattr(node, "name", ""),)
            while key in found:
                key += (0,)
        declarations(node, key, found)
        if key != path:
            found[key] = node
    return found


def merge(old, new, is_new):
    for node in [old] + getattr(old, "decorator_list", []):
        ast.copy_location(node, (getattr(new, "decorator_list", []) + [new])[0])
    if isinstance(new, ast.Lambda):
        old.body = new.body = ast.copy_location(ast.IfExp(parsed(SWITCH, new).value, new.body, old.body), new)
    elif isinstance(new, FUNCTIONS):
        body = merged_body(old, new, new if is_new else old)
        old.body, new.body = docstring(old) + body, docstring(new) + body


def merged_body(old, new, chosen):
    inner = {old: bare(old, "gavel_old"), new: bare(new, "gavel_new")}
    if list(map(ast.dump, inner[old].body)) == list(map(ast.dump, inner[new].body)):
        return inner[new].body
    if fits_beside(inner[old], inner[new]) and fits_beside(inner[new], inner[old]):
        return [ast.copy_location(ast.If(parsed(SWITCH, new).value, inner[new].body, inner[old].body), new)]
    call = "(gavel_new if %s else gavel_old)(%s)" % (SWITCH, ", ".join(parameters(chosen)))
    return [inner[new], inner[old]] + parsed("async def f():\n " + CALLS[kind(inner[chosen])] % call, new).body


def fits_beside(function, other):
    """Reports whether a function's code means the same in a branch beside the other's."""
    nodes = list(ast.walk(function))
    if any(isinstance(node, (ast.Global, ast.Nonlocal)) for node in nodes + list(ast.walk(other))):
        return False
    own, others = (set(code.co_varnames + code.co_cellvars) for code in (compiled(function), compiled(other)))
    return kind(function) == kind(other) and not any(isinstance(node, ast.Name) and node.id in others - own for node in nodes)


def bare(function, name):
    """Returns a function with the same code, whose parameters are all plain."""
    keyword = "async def" if isinstance(function, ast.AsyncFunctionDef) else "def"
    copy = parsed("%s %s(%s): pass" % (keyword, name, ", ".join(parameters(function))), function)
    copy.body = function.body[len(docstring(function)):] or copy.body
    return copy


def compiled(function):
    """Compiles it inside a function that has the names which it declares nonlocal."""
    names = {name for node in ast.walk(function) if isinstance(node, ast.Nonlocal) for name in node.names}
    code = ast.parse("def f(%s): pass" % ", ".join(names))
    code.body[0].body = [function]
    code = compile(code, "", "exec")
    for _ in range(2):
        code = next(constant for constant in code.co_consts if isinstance(constant, type(code)))
    return code


def kind(function):
    return compiled(function).co_flags & (GENERATOR | COROUTINE | ASYNC_GENERATOR)


def parameters(function):
    a = function.args
    return [p.arg for p in getattr(a, "posonlyargs", []) + a.args + [a.vararg] + a.kwonlyargs + [a.kwarg] if p]


def docstring(function):
    return function.body[: ast.get_docstring(function) is not None]


def parsed(statement, place):
    tree = ast.parse(statement).body[0]
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree
