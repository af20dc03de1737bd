"""The measurements as Markdown tables. A cell is the range from the best run to the worst."""

from collections.abc import Callable, Iterable, Sequence

from reading import Readings
from recording import Comparison, Series

Values = Callable[[Comparison, Series], Iterable[float]]

# Title, decimal places, and the value of each run.
MEASURES: list[tuple[str, int, Values]] = [
    ("Slowdown against the best native run", 2,
     lambda comparison, series: (each / comparison.native_seconds for each in series.seconds)),
    ("Time added to the best native run, ms", 1,
     lambda comparison, series: (1e3 * (each - comparison.native_seconds)
                                 for each in series.seconds)),
    ("Peak resident memory of the largest process, MB", 1,
     lambda _, series: (each / 1e6 for each in series.peak_bytes)),
    ("Profile on disk, MB", 2, lambda _, series: (each / 1e6 for each in series.profile_bytes)),
]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]],
          alignment: str = "--:") -> str:
    rule = ["---"] + [alignment] * (len(header) - 1)
    lines = ["| " + " | ".join(row) + " |" for row in (header, rule, *rows)]
    return "\n".join([f"## {title}", "", *lines, ""])


def spread(values: Iterable[float], places: int) -> str:
    ordered = sorted(values)
    best, worst = (f"{value:,.{places}f}" for value in (ordered[0], ordered[-1]))
    return best if best == worst else f"{best} to {worst}"


def comparison_row(comparison: Comparison, names: list[str], places: int,
                   values: Values) -> list[str]:
    cells = {name: series.capped or spread(values(comparison, series), places)
             for name, series in comparison.series.items()}
    return [comparison.label, f"{1e3 * comparison.native_seconds:,.1f}",
            *(cells.get(name, "") for name in names)]


def recording_tables(comparisons: list[Comparison]) -> list[str]:
    names = list(dict.fromkeys(name for each in comparisons for name in each.series))
    return [table(title, ["Workload", "Best native, ms", *names],
                  (comparison_row(each, names, places, values) for each in comparisons))
            for title, places, values in MEASURES if comparisons]


def reading_cell(series: Series) -> str:
    return series.capped or f"{spread(series.seconds, 3)} s, {max(series.peak_bytes) / 1e6:,.0f} MB"


def reading_tables(readings: Readings) -> list[str]:
    if not readings:
        return []
    rows = ([command, *(reading_cell(timings[command]) for timings in readings.values())]
            for command in next(iter(readings.values())))
    header = ["Command", *(shape.name for shape in readings)]
    return [table("Reading a profile whose names are stored", header, rows)]
