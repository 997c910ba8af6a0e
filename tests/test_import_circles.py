import graphlib

import grimp
import pytest


def check_for_circles(package):
    """Counts imports for type checking, and those inside functions."""
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    graphlib.TopologicalSorter(imports).prepare()


def test_no_module_imports_itself_by_any_route():
    check_for_circles("referee")


def test_a_circle_is_found_however_it_is_hidden(tmp_path, monkeypatch):
    farm = tmp_path / "farm"
    farm.mkdir()
    (farm / "__init__.py").touch()
    (farm / "hen.py").write_text("if TYPE_CHECKING:\n    import farm.egg\n")
    (farm / "egg.py").write_text("def hatch():\n    import farm.hen\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(graphlib.CycleError):
        check_for_circles("farm")
