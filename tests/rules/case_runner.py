"""Runs the worked cases. It only translates names: every rule is the app's own.

No pytest here, so that the same file runs inside Pyodide.
"""

import json
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path

from secondwind.core.moment import Moment
from secondwind.core.move import Move
from secondwind.core.record import slug
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import find
from secondwind.core.table import Table
from secondwind.files import codec, starter
from secondwind.fudge import rolls
from secondwind.fudge.attacks.blow import Blow
from secondwind.fudge.check import Check
from secondwind.fudge.content import Armour
from secondwind.fudge.ladder import Level
from secondwind.games import GAMES
from secondwind.games.deryni.ageing import state as ageing
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.content import DeryniRules
from secondwind.games.plain_fudge.building.budgets import skill_levels_spent
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.games.vers.attacks.aiming import Aim
from secondwind.games.vers.attacks.hits import Attacked
from secondwind.games.vers.build import POOLS, Ability, Skill
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.content import Armour as VersArmour
from secondwind.mechanics.modifiers import Term


def load(folder):
    """(name, file, case) for every case in the folder."""
    files = {path.stem: json.loads(path.read_bytes()) for path in sorted(Path(folder).glob("*.json"))}
    return [(f"{stem}: {case['name']}", file, case) for stem, file in files.items() for case in file["cases"]]


def run_folder(folder):
    cases = load(folder)
    for _, file, case in cases:
        run(file, case)
    return len(cases)


def run(file, case):
    kinds = {
        "deryni-build": run_build,
        "deryni-fatigue": run_fatigue,
        "deryni-life": run_life,
        "fudge-build": run_fudge_build,
        "fudge-fight": run_fudge_fight,
        "vers": run_vers,
        "vers-build": run_vers_build,
        "vers-conflict": run_vers_conflict,
    }
    kinds[file["kind"]](file, case)


def compare(expected, seen, where):
    for key, value in expected.items():
        assert seen[key] == value, f"{where}: {key} is {seen[key]!r}, expected {value!r}"


def deryni_rules(case):
    rules = starter.rules("deryni")
    return replace(rules, options=codec.read(case.get("options", {}), type(rules.options)))


def catalogue_rules(catalogue, case):
    base = deryni_rules(case)
    groups = catalogue["groups"]
    names = dict.fromkeys(
        [*(name for group in groups.values() for name in group["skills"]), *catalogue["deryni_only"]]
    )

    def traits(list_id):
        # A case names its Gifts and gives their levels. Prerequisites come with the rulebook's entries.
        known = (find(base.entries(list_id), "", name) for name in catalogue[list_id])
        return [
            (codec.write(entry) if entry else {}) | {"name": name, "variable": True}
            for entry, name in zip(known, catalogue[list_id], strict=True)
        ]

    content = {
        "groups": [
            {"name": name, **group, "skills": list(map(slug, group["skills"]))}
            for name, group in groups.items()
        ],
        "skills": [{"name": name, "deryni_only": name in catalogue["deryni_only"]} for name in names],
        "gifts": traits("gifts"),
        "faults": traits("faults"),
    }
    bloods = tuple(replace(blood, skills={}) for blood in base.bloods)
    return replace(
        codec.read(content, DeryniRules), options=base.options, attributes=base.attributes, bloods=bloods
    )


def run_build(file, case):
    given = dict(case["given"])
    if power := given.pop("power", None):
        given["attributes"] = {**given.get("attributes", {}), "Power": power}
    given["purchases"] = [
        {**each, "picks": [{"name": name, "level": level} for name, level in each.get("picks", {}).items()]}
        for each in given.get("purchases", [])
    ]
    character = replace(
        codec.read({"build": given}, DeryniCharacter), rules=catalogue_rules(file["catalogue"], case)
    )
    traits = character.traits
    levels = {name: character.skills.level(name) for name in case["expect"].get("skills", {})}
    seen = {
        "points": traits.points.given,
        "points_left": traits.points.left,
        "attribute_steps_left": traits.steps.left,
        "gift_levels_left": traits.gift_budget.left,
        "stamina_boxes": character.stamina_boxes,
        "power_pool": character.power_pool,
        "bent": sorted({bent.code for bent in character.bent_rules()}),
        "skills": {name: None if level is None else str(level) for name, level in levels.items()},
    }
    compare(case["expect"], seen, case["name"])


def make(table, name, /, **arguments):
    return GAMES[table.actors[0].game].make(Move(name, tuple(table.selected), arguments), table).table


def play(case, character, move, observe):
    table = Table.of_one(character)
    for number, step in enumerate(case["steps"], 1):
        where = f"{case['name']}, step {number}"
        arguments = {key: value for key, value in step.items() if key not in ("do", "expect")}
        try:
            table, refused = move(table, step["do"], arguments), False
        except Refusal:
            refused = True
        expected = {"refused": False, **step.get("expect", {})}
        compare(expected, {"refused": refused, **observe(table.characters[0])}, where)


def run_fatigue(_file, case):
    def move(table, name, arguments):
        extra = {"spend": {"cost": 0}, "timed": {"cost": 0}}.get(name, {})
        return make(table, name, **extra | arguments)

    def observe(character):
        state = character.play
        return {
            "stamina_marked": state.stamina_marked,
            "power_marked": state.power_marked,
            "condition": character.condition.name.lower(),
            "penalty": character.condition.penalty,
            "awake": state.awake,
            "queued": state.combat.queued if state.combat else 0,
            "notes": len(state.long_term),
            "warnings": sum(note.warning for note in state.long_term),
            "minutes": state.moment.clock - Moment().clock,
        }

    given = {key: level for key, level in case["given"].items() if level}
    build = {"blood": "full" if "power" in given else "human", "attributes": given}
    play(
        case, replace(codec.read({"build": build}, DeryniCharacter), rules=deryni_rules(case)), move, observe
    )


def blow_of(attack, defence=None, strength=0, weapon=0, armour=None):
    """A finished result is what the dice add to Fair."""
    fair = Check("", Level.FAIR)
    bonuses = Term("Strength", strength), Term("Weapon", weapon)
    worn = armour and codec.read({"name": "Armour", **armour}, Armour)
    return Blow(fair, None if defence is None else fair, bonuses, worn, attack, defence or 0)


def trait_called(character, name):
    attribute = find(character.rules.attributes, "", name)
    return f"attribute:{attribute.id}" if attribute else f"skill:{character.rules.skill('', name).id}"


def run_life(_file, case):
    named = {name for step in case["steps"] for name in step.get("expect", {}).get("traits", ())}

    def move(table, name, arguments):
        match name:
            case "blow":
                wound = blow_of(**arguments).wound(table.actors[0].rules)
                return make(table, "mark_wound", level=wound) if wound else table
            case "wound":
                return make(table, "mark_wound", level=slug(arguments["level"]))
            case "death_test" | "consciousness_test":
                return make(table, "roll_test", test=name.removesuffix("_test"), roll=arguments["roll"])
            case "treat":
                return make(table, "treat", wound=str(arguments["wound"]), method=arguments["by"])
            case "award":
                return make(table, "award", experience=arguments["ep"])
            case "raise" | "lower":
                return make(table, f"{name}_trait", trait=trait_called(table.actors[0], arguments["trait"]))
        return make(table, name, **({"cost": 0} if name == "spend" else {}) | arguments)

    def observe(character):
        return {
            "wounds": [character.rules.wound(each.level).name for each in character.play.wounds],
            "penalty": character.penalty,
            "death_tests": character.tests_due.count("death"),
            "dying": character.dying,
            "knocked_out": character.play.knocked_out is not None,
            "age": character.grown.age,
            "ep": character.growth.points,
            "owed": ageing.owed(character.grown).levels,
            "traits": {
                name: str(rolls.check(character, trait_called(character, name)).level) for name in named
            },
            "points": character.traits.points.given,
            "stamina_boxes": character.stamina_boxes,
        }

    given = dict(case["given"])
    given["gifts"] = [{"name": "Damage Resistant"}] * given.pop("damage_resistant", 0)
    character = replace(codec.read({"build": given}, DeryniCharacter), rules=deryni_rules(case))
    play(case, character, move, observe)


def run_vers(_file, case):
    def move(table, name, arguments):
        if name != "act":
            return make(table, name, **arguments)
        held = arguments.get("sustain") or ""
        ability = Ability(
            held, arguments["pool"], arguments["size"], arguments.get("aspect") or "none", bool(held)
        )
        return make(
            table,
            "act",
            ability=ability,
            push=arguments.get("push") or 0,
            allow=arguments.get("allow", False),
        )

    def observe(character):
        seen = {"turn": character.play.moment.turn, "conditions": character.play.conditions}
        for pool in map(character.pool, POOLS):
            numbers = {
                "": pool.available,
                "_size": pool.size,
                "_reserved": pool.reserved,
                "_pushed": pool.state.pushed,
            }
            seen |= {pool.name + suffix: value for suffix, value in numbers.items()}
        return seen

    given = case["given"]
    build = {
        "stamina": given["stamina"],
        "resolve": given["resolve"],
        "source": {"bonus": given.get("energy_bonus", 0)},
    }
    character = codec.read({"build": build, "rules": {"options": case.get("options", {})}}, VersCharacter)
    play(case, character, move, observe)


def vers_character(case, build, **fields):
    rules = starter.rules("vers")
    options = codec.write(rules.options) | case.get("options", {})
    options["power_level"] = None if options["power_level"] == "none" else options["power_level"]
    rules = replace(rules, options=codec.read(options, type(rules.options)))
    return replace(codec.read({"build": build, **fields}, VersCharacter), rules=rules)


def run_vers_build(_file, case):
    given = dict(case["given"])
    for kind in ("abilities", "advantages"):
        given[kind] = [
            {"points" if key == "cost" else key: value for key, value in each.items()}
            for each in given.get(kind, [])
        ]
    character = vers_character(case, given.pop("attributes", {}) | given)
    left = [each.left for each in character.budgets()] or [None] * 3
    seen = {
        **dict(zip(("attribute_ranks_left", "skill_ranks_left", "general_left"), left, strict=True)),
        "dodge": character.grown.dodge,
        "discipline": character.grown.discipline,
        "momentum": character.momentum,
        "bent": sorted({bent.code for bent in character.bent_rules()}),
    }
    compare(case["expect"], seen, case["name"])


def vers_attack(table, by, track, skill, roll, *, weapon=0, armour=0, shield=0, unaware=False):
    """A step gives bare numbers, so each side is handed a skill or armour that has them."""
    attacker, target = sorted(table.characters, key=lambda each: each.id != by)
    attacker = attacker.with_build(skills=(Skill("Given", skill),))
    worn = replace(target.rules, armour=(VersArmour("Given", stops=armour, defence=shield),))
    table = table.with_characters([attacker, target.with_rules(worn).with_build(armour=("given",))])
    aim = Aim(track, skill="given", to_damage=weapon, trivial=True)
    return make(
        table.selecting(by), "strike", target=target.id, aim=aim, total=roll, defence="unaware" * unaware
    )


def run_vers_conflict(_file, case):
    both = (vers_character(case, case["given"][id], id=id, npc=id == "foe") for id in ("hero", "foe"))
    table = Table(Moment(), tuple(both), frozenset({"hero"}))
    for number, step in enumerate(case["steps"], 1):
        arguments = {key: value for key, value in step.items() if key not in ("do", "expect")}
        try:
            if step["do"] == "attack":
                table = vers_attack(table, **arguments)
            else:
                chosen = table.selecting(arguments.pop("who", "hero"))
                table = make(
                    chosen, step["do"], **{"total" if k == "roll" else k: v for k, v in arguments.items()}
                )
            seen = {
                "refused": False,
                "hit": isinstance(table.outcome, Attacked) and table.outcome.attack.hits,
            }
        except Refusal:
            seen = {"refused": True}
        for each in table.characters:
            seen[each.id] = {name.title(): times for name, times in each.play.conditions.items()}
        compare({"refused": False, **step.get("expect", {})}, seen, f"{case['name']}, step {number}")


def fudge_character(case, content, build, **fields):
    options = dict(case.get("options", {}))
    options |= {name: "on" if on else "off" for name, on in options.items() if isinstance(on, bool)}
    return codec.read({"rules": {"options": options, **content}, "build": build, **fields}, PlainCharacter)


def run_fudge_build(_file, case):
    given, numbers = case["given"], count()

    def named(**fields):
        return {"name": f"Trait {next(numbers)}", **fields}

    skills = [named(**each) for each in given.get("skills", [])]
    purchases = [
        {
            **each,
            "group": named()["name"] * (each["method"] != "general"),
            "picks": [named(level=level) for level, n in each.get("picks", {}).items() for _ in range(n)],
        }
        for each in given.get("purchases", [])
    ]
    held = {kind: [named() for _ in range(given.get(kind, 0))] for kind in ("gifts", "powers", "faults")}
    attributes = given.get("attributes", {})
    character = fudge_character(
        case,
        {"attributes": [{"name": name} for name in attributes], "skills": skills},
        {"attributes": attributes, "skills": skills, "purchases": purchases, **held},
    )
    left = [each.left for each in character.budgets()] or [None]
    seen = {
        "skill_levels": skill_levels_spent(character.skills),
        "levels_left": left[0],
        "points_left": left[0],
        "trait_levels_left": left[-1],
        "bent": sorted({bent.code for bent in character.bent_rules()}),
    }
    compare(case["expect"], seen, case["name"])


def fudge_fighter(case, id):
    """A case gives bare numbers, so each fighter is handed a weapon and armour that have them."""
    given = case["given"][id]
    roles = ("strength", "damage_capacity")
    content = {
        "attributes": [{"name": role, role: True} for role in roles],
        "weapons": [{"name": "Given", "damage": given.get("weapon", 0)}],
        "armour": [{"name": "Given", "stops": given.get("armour", 0)}],
    }
    build = {
        "attributes": {role: given[role] for role in roles if role in given},
        "skills": [{"name": "Given", "level": given["skill"]}],
        "weapons": ["given"],
        "armour": "given",
        **{name: given.get(name, 0) for name in ("scale", "shield")},
    }
    return fudge_character(case, content, build, id=id)


def fudge_step(table, do, *, who="a", dice=None, stances=None, modifiers=None, extra=0, level="", levels=0):
    chosen = table.selecting(who)
    match do:
        case "exchange":
            aim = {"rolls": dice, "stances": stances, "bonuses": modifiers, "to_damage": extra}
            return make(chosen, "strike", target="b", weapon="given", **aim)
        case "wound":
            return make(chosen, "mark_wound", level=slug(level))
        case "heal":
            return make(chosen, "heal", levels=levels)
    return make(replace(table, selected=frozenset("ab")), do)


def run_fudge_fight(_file, case):
    table = Table(Moment(), tuple(fudge_fighter(case, id) for id in "ab"), frozenset())
    for number, step in enumerate(case["steps"], 1):
        try:
            table, seen = (
                fudge_step(table, **{k: v for k, v in step.items() if k != "expect"}),
                {"refused": False},
            )
        except Refusal:
            seen = {"refused": True}
        for each in table.characters:
            seen[each.id] = Counter(box.row.name for box in each.boxes if box.wound is not None)
        compare({"refused": False, **step.get("expect", {})}, seen, f"{case['name']}, step {number}")
