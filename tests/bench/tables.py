"""The benchmark's targets, and its figures as Markdown tables."""

from collections.abc import Iterable, Sequence
from statistics import median, quantiles

from tests.bench.lists import Reading
from tests.bench.long_campaign import AT_ONCE, OPEN, SEARCH_ALL
from tests.bench.pasting import FEW, MANY, Pastes
from tests.bench.seed import Years
from tests.bench.shared_table import IN_A_FIGHT
from tests.bench.starts import Starts
from tests.bench.writing import IN_THE_TAP
from tests.campaigning import QUOTA

Times = dict[str, list[float]]
Typed = dict[str, dict[int, list[float]]]
Sizes = dict[str, dict[str, float]]
Figures = dict[str, float]
Readings = dict[int, dict[str, float]]


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [head, ["---"] * len(head), *rows])


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _row(measure: str, value: float, limit: float, unit: str, digits: int = 2) -> list[str]:
    return [measure, f"{value:.{digits}f} {unit}", f"{limit:,g}", "met" if value <= limit else "**missed**"]


def _share(measure: str, ms: float, stock: float, one_in: int) -> list[str]:
    verdict = "met" if ms <= stock / one_in else "**missed**"
    return [measure, f"1/{int(stock / ms)} of stock", f"1/{one_in}", verdict]


def _growth(by_lines: dict[int, list[tuple[float, float]]]) -> float:
    return median(map(sum, by_lines[MANY])) / median(map(sum, by_lines[FEW]))


def targets(
    first: Starts, repeat: Starts, saved_size: int, taps: Times, written: Figures, read: Figures
) -> str:
    stock, first_stock = median(repeat.ready["stock"]), median(first.ready["stock"])
    medians = {
        "builder tap, Deryni": ("builder", 250),
        "builder tap, VERS": ("VERS builder", 250),
        "builder tap, plain Fudge": ("Fudge builder", 250),
        "a group action on 12": ("table", 110),
        "a Deryni attack, 12 seated": ("attack", 110),
        "a VERS attack, 12 seated": ("VERS attack", 110),
        "a Fudge exchange, 12 seated": ("Fudge exchange", 110),
    }
    shares = {
        "repeat visit, to `sheet-visible`": (median(repeat.visible["tracker"]) / stock, 0.05),
        "repeat visit, to `app-ready`": (median(repeat.ready["tracker"]) / stock, 0.27),
        "first visit, to `sheet-visible`": (median(first.visible["site"]) / first_stock, 0.05),
        "first visit, to `app-ready`": (median(first.ready["site"]) / first_stock, 0.56),
        "saved page, to `app-ready`": (median(repeat.ready["saved"]) / stock, 0.46),
        **{
            f"three years: {name}": (read[name] / stock, 0.25)
            for name in (OPEN, SEARCH_ALL, SEARCH_ALL + AT_ONCE)
        },
    }
    rows = [
        _share("tracker tap", median(taps["tracker"]), stock, 250),
        _share("tracker tap, 95th percentile", _p95(taps["tracker"]), stock, 120),
        _share("tracker tap, the first after a start", taps["tracker"][0], stock, 70),
        *(_share(name, median(taps[screen]), stock, one_in) for name, (screen, one_in) in medians.items()),
        _row("written by a group spend on 12", written[IN_THE_TAP], 30_000, "characters", 0),
        *(_row(name, share, limit, "of stock", 3) for name, (share, limit) in shares.items()),
        _row("first visit, gzipped before `app-ready`", first.gzipped["site"] / 1e6, 6, "MB"),
        _row("saved page, size", saved_size / 1e6, 16, "MB"),
    ]
    return _table(["measure", "result", "at most", "target"], rows)


def bounds(
    repeat: Starts,
    taps: Times,
    typed: Typed,
    session: Readings,
    pastes: Pastes,
    *,
    years: Years,
    sizes: Sizes,
) -> str:
    ready, rows = {name: median(times) for name, times in repeat.ready.items()}, []
    for screen in ("tracker", "builder", "table"):
        ratio = median(taps[f"crowded {screen}"]) / median(taps[screen])
        rows.append(_row(f"500 characters against 12: {screen} tap", ratio, 1.5, "times"))
    for screen in ("tracker", "roster"):
        ratio = ready[f"crowded {screen}"] / ready[screen]
        rows.append(_row(f"500 characters against 12: start on the {screen}", ratio, 1.3, "times"))
    rows.append(
        _row("three years of play, at its fullest", years.fullest / QUOTA, 0.25, "of localStorage", 3)
    )
    for screen in ("tracker", "table"):
        ratio = median(taps[f"old {screen}"]) / median(taps[f"new {screen}"])
        rows.append(_row(f"three years against one evening: {screen} tap", ratio, 1.5, "times"))
    for sender, reader in (("phone", "laptop"), ("laptop", "phone")):
        live, apart = (median(taps[f"{sender}, {each}"]) for each in ("live", "apart"))
        drawn = median(taps[f"{sender}, until drawn on the {reader}"])
        rows.append(
            _row(f"a move on the {sender} drawn on the {reader}, against its tap", drawn / live, 5, "times")
        )
        rows.append(_row(f"a tap on the {sender}: live against apart", live / apart, 1.3, "times"))
    drawn = median(taps["an attack from the phone, until drawn there"]) / median(
        taps["the same at the table"]
    )
    rows.append(_row("an attack from a phone drawn there, against one at the table", drawn, 3, "times"))
    old = dict(sizes["three years"])
    rows.append(_row(f"three years: {IN_A_FIGHT}", old.pop(IN_A_FIGHT) / 1000, 8, "KB"))
    for message, size in old.items():
        rows.append(
            _row(f"three years against one year: {message}", size / sizes["one year"][message], 1.1, "times")
        )
    for field, by_npcs in typed.items():
        few, many = by_npcs
        ratio = median(by_npcs[many]) / median(by_npcs[few])
        rows.append(_row(f"{many} NPCs against {few}: a keystroke in the {field}", ratio, 1.5, "times"))
    worst = max(map(_growth, pastes.values()))
    rows.append(_row(f"pasting {MANY:,} lines against {FEW}, the worst list", worst, 12, "times", 1))
    before, *_, after = session.values()
    growth = 100 * (after["total, MB"] / before["total, MB"] - 1)
    leaked = sum(max(0, after[name] - before[name]) for name in after if "held by" in name)
    rows.append(_row(f"memory growth over {max(session):,} actions", growth, 2, "%", 1))
    rows.append(_row("proxies leaked", leaked, 0, "objects", 0))
    return _table(["measure", "result", "at most", "target"], rows)


def start_times(first: Starts, repeat: Starts) -> str:
    rows = []
    for visit, starts in (("first", first), ("repeat", repeat)):
        for name, times in starts.ready.items():
            visible = f"{median(starts.visible[name]):.0f}" if name in starts.visible else ""
            gzipped = f"{starts.gzipped[name] / 1e6:.2f}" if name in starts.gzipped else ""
            spread = f"{min(times):.0f} to {max(times):.0f}"
            rows.append([visit, name, f"{median(times):.0f}", spread, visible, gzipped])
    return _table(["visit", "page", "`app-ready`, ms", "range", "`sheet-visible`, ms", "gzipped, MB"], rows)


def tap_times(by_slowdown: dict[int, Times]) -> str:
    rows = (
        [name, f"{slowdown}x", len(times), *(f"{ms:.1f}" for ms in (median(times), _p95(times), times[0]))]
        for slowdown, screens in by_slowdown.items()
        for name, times in screens.items()
    )
    return _table(["screen", "CPU slowdown", "taps", "median, ms", "95th percentile", "first tap"], rows)


def writing(written: Figures) -> str:
    return _table(
        ["twelve with full logs", "result"], ([name, f"{each:,.0f}"] for name, each in written.items())
    )


def long_lists(listed: dict[str, list[Reading]]) -> str:
    rows = (
        [name, *(" → ".join(f"{value:,.0f}" for value in pair) for pair in zip(*readings, strict=True))]
        for name, readings in listed.items()
    )
    return _table(["list", "entries", "a group action, ms", "characters stored for it"], rows)


def long_campaign(years: Years, read: dict[str, float]) -> str:
    rows = [
        ["moves made", f"{years.moves:,}"],
        ["times folded", years.folds],
        ["characters stored: at the fullest; at the end", f"{years.fullest:,}; {years.at_the_end:,}"],
        *([f"{step}, ms", f"{ms:.0f}"] for step, ms in read.items()),
    ]
    return _table(["three years", "result"], rows)


def message_sizes(sizes: Sizes) -> str:
    rows = ([age, *(f"{size:,.0f}" for size in each.values())] for age, each in sizes.items())
    return _table(["sealed, after", *(f"{name}, bytes" for name in next(iter(sizes.values())))], rows)


def keystroke_times(typed: Typed) -> str:
    head = [f"{npcs} NPCs, median ms" for npcs in next(iter(typed.values()))]
    rows = ([field, *(f"{median(times):.1f}" for times in each.values())] for field, each in typed.items())
    return _table(["the campaign's", *head], rows)


def paste_times(pastes: Pastes) -> str:
    def cells(times: list[tuple[float, float]]) -> list[str]:
        return [f"{median(step):.0f}" for step in zip(*times, strict=True)]

    head = [f"{step} {lines:,}, ms" for lines in (FEW, MANY) for step in ("preview", "use")]
    rows = (
        [form, *cells(times[FEW]), *cells(times[MANY]), f"{_growth(times):.1f}"]
        for form, times in pastes.items()
    )
    return _table(["list", *head, "times"], rows)


def memory(session: Readings, stock: dict[str, float]) -> str:
    def cell(value: float | None) -> str:
        return "" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)

    columns = [stock, *session.values()]
    head = ["memory", "stock", *(f"{done:,} actions later" if done else "warmed up" for done in session)]
    return _table(head, ([name, *(cell(each.get(name)) for each in columns)] for name in columns[-1]))
