"""Races over slow links. It fails if the delay costs a racer more than a tenth of a second."""

from benchmarks.lag_cost import measure

_MOST_COST_S = 0.1


def run() -> None:
    figures = {figure.name: figure for figure in measure(quick=False)}
    for figure in figures.values():
        print(f"{figure.name}: {figure.value} {figure.unit} {figure.note}")
    if max(figures[name].value for name in ("lag_cost_s", "lag_cost_s_waiting")) > _MOST_COST_S:
        raise SystemExit(f"150 ms each way cost more than {_MOST_COST_S} s.")
