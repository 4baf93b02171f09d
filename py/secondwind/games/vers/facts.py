"""A VERS sheet in words. What is 0 or blank is left out, so a sheet that was approved without it stays so."""

from secondwind.core.facts import Fact
from secondwind.core.text.formatting import count, number, signed
from secondwind.games.vers.build import ATTRIBUTES, POOL_ATTRIBUTES, Ability, Build, Purchase
from secondwind.games.vers.pool import Pool


def of_the_sheet(sheet: Build, pools: list[Pool], power_level: int | None) -> list[Fact]:
    attributes = [name for name in ATTRIBUTES if sheet.rank(name) or name in POOL_ATTRIBUTES]
    source = {
        "name": sheet.source.name,
        "bonus": signed(sheet.source.bonus) if sheet.source.bonus else "",
        "replenishes": sheet.source.replenishes,
    }
    return [
        *[Fact("points:Power Level", str(power_level))] * (power_level is not None),
        *(Fact(f"attributes.{name}", number(sheet.rank(name))) for name in attributes),
        *[Fact("attributes.size", number(sheet.size))] * bool(sheet.size),
        *(
            Fact(f"derived:{name}", number(value))
            for name, value in derived(sheet)
            if power_level is not None
        ),
        *(
            Fact(f"skills:{each.title}", each.rating + " background" * each.background)
            for each in sheet.skills
        ),
        *(Fact(f"pools.{pool.name}", str(pool.whole)) for pool in pools),
        *(Fact(f"source.{key}", text) for key, text in source.items() if text),
        *(Fact(f"abilities:{each.title}", f"({described(sheet, each)})") for each in sheet.abilities),
        *(Fact(f"advantages:{each.title}", _price(each)) for each in sheet.advantages),
        *(Fact(f"bought:{each.title}", _price(each)) for each in sheet.bought),
    ]


def derived(sheet: Build) -> list[tuple[str, int]]:
    return [("Dodge", sheet.dodge), ("Discipline", sheet.discipline), ("Movement", sheet.movement)]


def described(sheet: Build, ability: Ability) -> str:
    kinds = [ability.size, "sustained" if ability.sustained else "instant", ability.aspect]
    words = [f"Rank {ability.rank}"] * bool(ability.rank) + [kind.title() for kind in kinds if kind != "none"]
    words.append(f"{ability.cost} {ability.pool.title()}")
    if ability.track:
        words.append(f"attacks {ability.track.title()}")
    elif names := sheet.rolled_with(ability):
        words.append(f"rolls {' + '.join(names)}")
    return ", ".join(words + [count(ability.points, "point")] * bool(ability.points))


def _price(purchase: Purchase) -> str:
    return f"({count(purchase.points, 'point')})" * bool(purchase.points)
