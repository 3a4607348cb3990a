"""The import-linter contract that keeps test modules apart."""

from importlinter import Contract, ContractCheck, output


class TestsStandAlone(Contract):
    """Nothing imports a test module or a conftest. What tests share has a module of its own."""

    def check(self, graph, verbose):
        found = [
            f"{importer} -> {module}"
            for module in sorted(graph.find_descendants("tests"))
            if module.rpartition(".")[2].startswith(("test_", "conftest"))
            for importer in sorted(graph.find_modules_that_directly_import(module))
        ]
        return ContractCheck(kept=not found, metadata={"imports": found})

    def render_broken_contract(self, check):
        for line in check.metadata["imports"]:
            output.print_error(line)
